"""Defensive Fire: declaring it and rolling it. Its hits are then placed and saved as any others are."""

from collections.abc import Sequence

from afteraction.engine.play import DecisionPoint, NoClearEffect, Play
from afteraction.engine.table import Table
from afteraction.model.commands import Done, Fire, Roll, Shooter
from afteraction.model.events import Barred, FireOpened, FireResolved, Shot
from afteraction.model.finding import Finding
from afteraction.model.teams import Team, Weapon
from afteraction.rules.shared.counted_dice import TARGETS_DIFFER, WEAPONS_DIFFER, Differences
from afteraction.rules.shared.dice import throw
from afteraction.rules.shared.volley import as_shooter, count_the_dice_again, score_hits, shoot, weapon_named
from afteraction.rules.v4 import fall_back
from afteraction.rules.v4.allocate import ALLOCATE
from afteraction.rules.v4.limited import Ration
from afteraction.rules.v4.shooting import DICE, SCORE, best_weapon, in_sights, shots, why_not_fire


def defensive_fire(play: Play) -> None:
    if play.state.fire is None:
        _open(play)
    else:
        fall_back.mark_the_damage(play)


def _open(play: Play) -> None:
    bans = {team.id: why_not_fire(play, team) for team in play.state.defending_teams() if team.working}
    shooters = tuple(name for name, ban in bans.items() if not ban)
    play.emit(FireOpened(shooters, tuple(ban for ban in bans.values() if ban), DICE.id))
    if shooters:
        play.ask("fire", play.state.other_side)
    else:
        play.emit(FireResolved())


def everyone(table: Table) -> Fire:
    """What a bare `fire` means."""
    able = [Shooter(team.id) for team in table.state.defending_teams() if not why_not_fire(table, team)]
    chosen = chosen_weapons(table, able)
    return Fire(tuple(as_shooter(team, weapon.name) for team, weapon in chosen.items() if weapon))


def chosen_weapons(table: Table, shooters: Sequence[Shooter]) -> dict[Team, Weapon | None]:
    """Those who name a weapon have it. The others then choose, in the scenario's order."""
    ration = Ration()
    chosen: dict[Team, Weapon | None] = {}
    for shooter in sorted(shooters, key=lambda one: (one.weapon is None, table.scenario.index[one.team])):
        team = table.state.team(shooter.team)
        weapon = weapon_named(team, shooter.weapon) if shooter.weapon else best_weapon(table, team, ration)
        for shot in shots(table, team, weapon) if weapon else ():
            ration.take(team, weapon_named(team, shot.weapon))
        chosen[team] = weapon
    return {team: chosen[team] for team in table.state.teams if team in chosen}


def _declare(play: Play, command: Fire | Done) -> None:
    shooters = () if isinstance(command, Done) else command.shooters or everyone(play).shooters
    named: set[str] = set()
    for shooter in shooters:
        if shooter.team in named:
            play.refuse(DICE, "fires-twice", team=shooter.team)
        named.add(shooter.team)
    ration = Ration()
    declared: list[Shot] = []
    logged = []
    for team, chosen in chosen_weapons(play, shooters).items():
        # With nothing else left to it, a team that is told to fire takes a weapon that is past its limit.
        fired = _shots_of(play, team, chosen or best_weapon(play, team, Ration()))
        _check_limits(play, team, fired, ration)
        declared += fired
        logged.append(as_shooter(team, fired[0].weapon))
    play.resolved = Fire(tuple(logged)) if logged else Done()
    shoot(play, DICE, tuple(declared))


def _shots_of(play: Play, team: Team, weapon: Weapon | None) -> list[Shot]:
    is_an_enemy = team.living and play.scenario.side_of[team.id] == play.state.other_side
    fired = shots(play, team, weapon) if weapon and is_an_enemy else []
    if ban := why_not_fire(play, team) or (None if fired else Barred(team.id, DICE.id, "no-target")):
        play.findings.append(Finding(ban.rule, ban.reason, {"team": team.id}))
    if not fired:
        raise NoClearEffect
    return fired


def _check_limits(play: Play, team: Team, fired: list[Shot], ration: Ration) -> None:
    for weapon in (weapon_named(team, shot.weapon) for shot in fired):
        if not ration.allows(team, weapon):
            play.breach(DICE, "limited", team=team.id, weapon=weapon.name, most=ration.limit(team, weapon) or 0)
        ration.take(team, weapon)


def _after_a_correction(play: Play) -> None:
    count_the_dice_again(play, DICE, shots)


def _roll(play: Play, roll: Roll) -> None:
    score_hits(play, SCORE, throw(play, DICE, roll, read_by=SCORE, differences=_differences(play)))
    ALLOCATE.open(play)


def _differences(table: Table) -> Differences:
    def of_the_die(place: int) -> dict[str, object]:
        assert table.state.decision
        die = table.state.decision.dice[place]
        team = table.state.team(die.name)
        weapon = weapon_named(team, die.weapon or "")
        targets = table.state.named(found.other for found in in_sights(table, team, weapon))
        against_armour = any(target.armour for target in targets) and (weapon.anti_tank, weapon.firepower)
        return {TARGETS_DIFFER: targets, WEAPONS_DIFFER: (weapon.flame, against_armour)}

    return of_the_die


FIRE = DecisionPoint(_open, {Fire: _declare, Done: _declare}, closed_by_a_roll=True)
FIRE_ROLL = DecisionPoint(_after_a_correction, {Roll: _roll})
