"""Roll to Hit."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import Barred, HitsScored, RangesMeasured
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.counted_dice import HARM_DIFFERS, TARGETS_DIFFER, Differences, spelt_out
from afteraction.rules.shared.dice import deal, read_dice
from afteraction.rules.v4.contact import contacts_of
from afteraction.rules.v4.ratings import assault_score
from afteraction.rules.v4.roles import why_not_assaulting
from afteraction.rules.v4.specials import CAVALRY

HIT = Rule(
    "v4.hit",
    "secondary",
    mark(
        "Each working Assaulting team in contact with an enemy that it may hit rolls one die against its Assault "
        "score. Contact is judged after the losses to Defensive Fire. A vehicle may not hit an armoured vehicle."
    ),
    name=mark("Who rolls to hit"),
)


def why_not_hit(table: Table, team: Team, enemy: Team) -> Barred | None:
    if enemy.armour and team.is_vehicle:
        return Barred(team.id, HIT.id, "vehicle-at-armour")
    if enemy.armour and table.has(team, CAVALRY):
        return Barred(team.id, CAVALRY.rule.id, "cavalry-at-armour")
    return None


def targets_of(table: Table, team: Team) -> list[str]:
    return [name for name in contacts_of(table, team) if not why_not_hit(table, team, table.state.team(name))]


def why_no_die(table: Table, team: Team) -> Barred | None:
    state = table.state
    if team.id not in state.assaulting and (fault := why_not_assaulting(state, team)):
        return Barred(team.id, fault.rule if team.id in state.taking_part else HIT.id, fault.reason)
    if not team.working:
        return Barred(team.id, HIT.id, "takes-no-part")
    contacts = contacts_of(table, team)
    if team.id not in state.assaulting:
        return Barred(team.id, HIT.id, "out-of-contact")
    if not contacts:
        return Barred(team.id, HIT.id, "lost-contact")
    return None if targets_of(table, team) else why_not_hit(table, team, state.team(contacts[0]))


def _die(table: Table, team: Team) -> Due:
    return Due(team.id, assault_score(table.state, team))


def _open(play: Play) -> None:
    bans = {team: why_no_die(play, team) for team in play.state.assaulting_teams()}
    play.emit(RangesMeasured((), play.options.tolerance, HIT.id, tuple(ban for ban in bans.values() if ban)))
    if dice := [_die(play, team) for team, ban in bans.items() if not ban]:
        play.ask_for_dice(play.state.side, "hit", dice)
    else:
        play.end_phase()


def _roll(play: Play, roll: Roll) -> None:
    assert play.state.decision
    due = play.state.decision.dice
    roll = spelt_out(play, HIT, roll, _differences(play))
    dealt = deal(due, roll)
    if not dealt.unnamed_fit:
        play.refuse(HIT, "dice", due=len(due), teams=tuple(die.name for die in due), given=len(roll.dice))
    dice = [(die, face) for die, face in zip(due, dealt.faces, strict=True) if face]
    dice += [(_die_that_was_not_due(play, name, due), face) for name, face in dealt.spare]
    if missing := tuple(die.name for die, face in zip(due, dealt.faces, strict=True) if not face):
        play.breach(HIT, "did-not-roll", teams=missing)
    dice.sort(key=lambda pair: play.scenario.index[pair[0].name])
    thrown = read_dice(play, HIT, dice, drawn=roll.drawn)
    play.emit(HitsScored(tuple(one.die.name for one in thrown if one.result == "pass"), HIT.id))
    play.end_phase()


def _die_that_was_not_due(play: Play, name: str, due: tuple[Due, ...]) -> Due:
    """It is a breach, which a ruling can let stand if the team is at least on the right side."""
    state = play.state
    teams = tuple(die.name for die in due)
    if play.scenario.side_of.get(name) != state.side or not state.team(name).living:
        play.refuse(HIT, "no-die-due", team=name, teams=teams)
    if ban := why_no_die(play, state.team(name)):
        play.findings.append(Finding(ban.rule, ban.reason, {"team": name}))
    else:
        play.breach(HIT, "no-die-due", team=name, teams=teams)
    return _die(play, state.team(name))


def _differences(table: Table) -> Differences:
    def of_the_die(place: int) -> dict[str, object]:
        assert table.state.decision
        team = table.state.team(table.state.decision.dice[place].name)
        targets = table.state.named(targets_of(table, team))
        return {TARGETS_DIFFER: targets, HARM_DIFFERS: any(target.armour for target in targets) and team.weapons}

    return of_the_die


HIT_ROLL = DecisionPoint(_open, {Roll: _roll})
