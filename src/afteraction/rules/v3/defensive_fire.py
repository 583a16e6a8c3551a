"""Defensive Fire: declaring it and rolling it. Its hits are then placed and saved as any others are."""

from afteraction.engine.play import DecisionPoint, NoClearEffect, Play
from afteraction.engine.table import Table
from afteraction.model.commands import Done, Fire, Roll, Shooter
from afteraction.model.events import FireOpened, FireResolved, Shot
from afteraction.model.finding import Finding
from afteraction.rules.shared.counted_dice import TARGETS_DIFFER, WEAPONS_DIFFER, Differences
from afteraction.rules.shared.dice import throw
from afteraction.rules.shared.volley import as_shooter, count_the_dice_again, score_hits, shoot, weapon_named
from afteraction.rules.v3 import fall_back, shooting
from afteraction.rules.v3.allocate import ALLOCATE
from afteraction.rules.v3.flame import is_flame
from afteraction.rules.v3.shooting import best_weapon, shots, why_not_fire


def defensive_fire(play: Play) -> None:
    if play.state.fire is None:
        _open(play)
    elif play.state.fire == "resolved":
        fall_back.mark_the_damage(play)
    else:
        fall_back.BANZAI_ROLL.open(play)


def _open(play: Play) -> None:
    bans = {team.id: why_not_fire(play, team) for team in shooting.could_fire(play)}
    shooters = tuple(name for name, ban in bans.items() if not ban)
    play.emit(FireOpened(shooters, tuple(ban for ban in bans.values() if ban), shooting.WHO.id))
    if shooters:
        play.ask("fire", play.state.other_side)
    else:
        play.emit(FireResolved())


def everyone(table: Table) -> Fire:
    """What a bare `fire` means."""
    shooters = []
    for team in shooting.could_fire(table):
        if not why_not_fire(table, team) and (weapon := best_weapon(table, team)):
            shooters.append(as_shooter(team, weapon.name))
    return Fire(tuple(shooters))


def _declare(play: Play, command: Fire | Done) -> None:
    state = play.state
    shooters = () if isinstance(command, Done) else command.shooters or everyone(play).shooters
    fired: dict[str, list[Shot]] = {}
    for shooter in shooters:
        if shooter.team in fired:
            play.refuse(shooting.DICE, "fires-twice", team=shooter.team)
        fired[shooter.team] = _shots_of(play, shooter)
    logged = tuple(as_shooter(state.team(name), own[0].weapon) for name, own in fired.items())
    play.resolved = Fire(logged) if logged else Done()
    shoot(play, shooting.DICE, tuple(shot for team in state.teams for shot in fired.get(team.id, ())))


def _shots_of(play: Play, shooter: Shooter) -> list[Shot]:
    team = play.state.team(shooter.team)
    weapon = weapon_named(team, shooter.weapon) if shooter.weapon else best_weapon(play, team)
    is_an_enemy = team.living and play.scenario.side_of[team.id] == play.state.other_side
    fired = shots(play, team, weapon) if weapon and is_an_enemy else []
    ban = why_not_fire(play, team)
    if not fired:
        ban = ban or shooting.why_no_shot(play, team, [weapon] if weapon else [])
    if ban:
        play.findings.append(Finding(ban.rule, ban.reason, {"team": team.id}))
    if not fired:
        raise NoClearEffect
    return fired


def _after_a_correction(play: Play) -> None:
    count_the_dice_again(play, shooting.DICE, shots)


def _roll(play: Play, roll: Roll) -> None:
    thrown = throw(play, shooting.DICE, roll, read_by=shooting.SCORE, differences=_differences(play))
    score_hits(play, shooting.SCORE, thrown)
    ALLOCATE.open(play)


def _differences(table: Table) -> Differences:
    def of_the_die(place: int) -> dict[str, object]:
        assert table.state.decision
        die = table.state.decision.dice[place]
        team = table.state.team(die.name)
        weapon = weapon_named(team, die.weapon or "")
        targets = table.state.named(found.other for found in shooting.in_sights(table, team, weapon))
        against_armour = any(target.armour for target in targets) and (weapon.anti_tank, weapon.firepower)
        return {TARGETS_DIFFER: targets, WEAPONS_DIFFER: (is_flame(weapon, table.options), against_armour)}

    return of_the_die


FIRE = DecisionPoint(_open, {Fire: _declare, Done: _declare}, closed_by_a_roll=True)
FIRE_ROLL = DecisionPoint(_after_a_correction, {Roll: _roll})
