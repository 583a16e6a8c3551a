"""The Counterattack test, the choice that follows it, and the next round."""

from collections.abc import Sequence

from msgspec.structs import replace

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import BreakOff, Counterattack, Roll
from afteraction.model.decision import Due
from afteraction.model.events import AssaultWon, MotivationTested, Responded, RetryOffered, RoundBegan
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.dice import passes, throw
from afteraction.rules.shared.ranges import any_within
from afteraction.rules.v4 import roles
from afteraction.rules.v4.possible_charges import could_fight
from afteraction.rules.v4.ratings import counterattack_score
from afteraction.rules.v4.specials import BANZAI, COMPANY_COMMAND

TEST = Rule(
    "v4.counterattack",
    "secondary",
    mark(
        "If the assault is not over, one die serves the Counterattack score of each enemy platoon, even if nothing "
        "was hit. One that passes may counterattack, Pinned Down or not, and the roles swap. One that fails breaks "
        "off, as does one with an unarmoured vehicle in the assault. If no team of those that passed is or can get "
        "in contact, all break off, and the other side has won. Breaking off needs no die."
    ),
    mark(
        "The die after no hit is unconfirmed. Breaking off for want of reach is a reading, and the limit of 100 "
        "rounds is the engine's own."
    ),
    name=mark("Test to counterattack"),
)


def platoons_that_test(state: State) -> tuple[str, ...]:
    return roles.platoons_of(state.defending_teams())


def _open_test(play: Play) -> None:
    state = play.state
    test = state.test
    if test is None and not platoons_that_test(state):
        play.emit(MotivationTested((), (), TEST.id))
    elif test is None:
        return _ask_for_the_die(play, platoons_that_test(state), None)
    elif test.owed:
        return _ask_for_the_die(play, test.retries[-1].platoons, COMPANY_COMMAND.rule.id)
    elif not test.retries and (again := tuple(name for name in test.failed if is_in_command(play, name))):
        play.emit(RetryOffered(again, COMPANY_COMMAND.rule.id))
        return _ask_for_the_die(play, again, COMPANY_COMMAND.rule.id)
    return _open_response(play)


def _ask_for_the_die(play: Play, platoons: tuple[str, ...], rule: str | None) -> None:
    side = play.state.other_side
    serves = tuple((name, counterattack_score(play.scenario.platoon[name])) for name in platoons)
    play.ask_for_dice(side, "motivation", [Due(side, min(needs for _, needs in serves), serves=serves, rule=rule)])


def commanders(table: Table) -> list[Team]:
    """Of the side that tests."""
    teams = table.state.fighters(table.state.other_side)
    return [team for team in teams if team.working and table.has(team, COMPANY_COMMAND)]


def is_in_command(table: Table, platoon: str) -> bool:
    teams = table.state.present([platoon])
    return any(any_within(team.base, teams, table.distance["company_command"]) for team in commanders(table))


def _roll(play: Play, roll: Roll) -> None:
    before = play.state.test
    rule = COMPANY_COMMAND.rule if before else TEST
    (thrown,) = throw(play, rule, roll)
    results = dict.fromkeys(before.passed, True) | dict.fromkeys(before.failed, False) if before else {}
    results |= {platoon: passes(thrown.face, needs) for platoon, needs in thrown.die.serves}
    tested = [platoon for platoon in play.scenario.platoon if platoon in results]
    passed = tuple(platoon for platoon in tested if results[platoon])
    play.emit(MotivationTested(passed, tuple(platoon for platoon in tested if platoon not in passed), rule.id))


def _open_response(play: Play) -> None:
    play.ask("respond", play.state.other_side)


def why_not_counterattack(state: State, platoon: str) -> Finding | None:
    if state.passed is not None and platoon not in state.passed and not _re_roll_is_owed(state, platoon):
        needs = counterattack_score(state.scenario.platoon[platoon])
        return Finding(TEST.id, "failed", {"platoon": platoon, "needs": needs})
    for team in state.defending_teams():
        if team.platoon == platoon and team.is_vehicle and not team.armour:
            return Finding(TEST.id, "unarmoured", {"platoon": platoon, "team": team.id})
    return None


def _re_roll_is_owed(state: State, platoon: str) -> bool:
    return state.test is not None and state.test.owed and platoon in state.test.retries[-1].platoons


def may_counterattack(table: Table) -> tuple[str, ...]:
    """If none of them is or can get in contact, none may."""
    state = table.state
    platoons = tuple(name for name in platoons_that_test(state) if not why_not_counterattack(state, name))
    return platoons if any(could_fight(as_they_counterattack(table, platoons))) else ()


def as_they_counterattack(table: Table, platoons: tuple[str, ...]) -> Table:
    """The table at the start of the next round, with the other platoons still where they stand."""
    return table.at(replace(table.after(_round_of(table.state, platoons)).state, phase="ChargeIntoContact"))


def next_round(table: Table) -> RoundBegan:
    return _round_of(table.state, table.state.counterattacking)


def _round_of(state: State, platoons: tuple[str, ...]) -> RoundBegan:
    teams = tuple(team.id for team in state.defending_teams() if team.platoon in platoons)
    enemies = tuple(team.id for team in roles.own_teams(state))
    return RoundBegan(state.round + 1, state.other_side, platoons, teams, TEST.id, defending=enemies)


def _counterattack(play: Play, command: Counterattack) -> None:
    state = play.state
    testing = platoons_that_test(state)
    for name in command.platoons:
        if name not in testing:
            play.refuse(roles.DEFENDING, "not-a-defender", platoon=name)
    able = may_counterattack(play)
    free = tuple(name for name in testing if not why_not_counterattack(state, name))
    platoons = tuple(name for name in testing if name in command.platoons) or free or testing
    if not platoons:
        play.refuse(TEST, "out-of-reach", platoons=platoons)
    if state.passed is None or any(_re_roll_is_owed(state, name) for name in platoons):
        play.breach(TEST, "untested")
    faults = [fault for name in platoons if (fault := why_not_counterattack(state, name))]
    play.findings += faults
    if not faults and not able:
        play.breach(TEST, "out-of-reach", platoons=platoons)
    play.resolved = Counterattack(platoons)
    _respond(play, platoons, able)


def _break_off(play: Play, _: BreakOff) -> None:
    _respond(play, (), may_counterattack(play))


def bound_to_counterattack(table: Table, platoons: Sequence[str]) -> list[str]:
    teams = [team for team in table.state.defending_teams() if table.has(team, BANZAI)]
    return [name for name in platoons if name in roles.platoons_of(teams)]


def _respond(play: Play, counterattacking: tuple[str, ...], able: tuple[str, ...]) -> None:
    state = play.state
    for name in bound_to_counterattack(play, able):
        if name not in counterattacking:
            play.breach(BANZAI.rule, "must-counterattack", platoon=name)
    breaking_off = tuple(name for name in platoons_that_test(state) if name not in counterattacking)
    play.emit(Responded(counterattacking, breaking_off, TEST.id))
    if not counterattacking:
        play.emit(AssaultWon(state.side, TEST.id))
    play.end_phase()


TEST_ROLL = DecisionPoint(_open_test, {Roll: _roll, Counterattack: _counterattack, BreakOff: _break_off})
RESPOND = DecisionPoint(_open_response, {Counterattack: _counterattack, BreakOff: _break_off})
