"""RollToHit."""

from afteraction.geometry.measure import within
from afteraction.model.breach import Fact
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import HitsScored, Range, RangesMeasured
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team
from afteraction.rules.dice import deal, record, rolling
from afteraction.rules.outcome import Outcome
from afteraction.rules.ranges import nearest


def could_roll(state: State) -> list[Team]:
    return [team for team in state.assaulting_teams() if team.kind != "transport" and team.id not in state.held]


def ranges(state: State) -> tuple[Range, ...]:
    defending = state.defending_teams()
    return tuple(found for team in could_roll(state) if (found := nearest(team, defending)))


def _die(state: State, team: Team) -> Due:
    return Due(team.id, SKILL[state.platoon_of(team).skill])


def _open(outcome: Outcome) -> None:
    state, limit = outcome.state, 2 * outcome.state.scenario.inch
    measured = ranges(state)
    outcome.emit(RangesMeasured(measured, limit, "hit.who"))
    if dice := [_die(state, state.team(found.team)) for found in measured if within(found.distance, limit)]:
        outcome.ask("roll", state.side, "hit", dice)
    else:
        outcome.fire("score_hits")


def _who(state: State, due: tuple[Due, ...]) -> dict[str, Fact]:
    limit = 2 * state.scenario.inch
    others = {found.team: found.distance for found in ranges(state) if not within(found.distance, limit)}
    return {"teams": tuple(die.name for die in due), "others": others, "limit": limit}


def _roll(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    assert state.decision
    due, index = state.decision.dice, state.scenario.index
    faces, spare, even = deal(due, roll)
    if not even:
        outcome.unclear("hit.who", "hit-dice", due=len(due), given=len(roll.dice), **_who(state, due))
    dice = [(die, face) for die, face in zip(due, faces, strict=True) if face]
    for name, face in spare:
        could = state.scenario.side_of.get(name) == state.side and state.team(name).living
        (outcome.breach if could else outcome.unclear)("hit.who", "may-not-roll", team=name, **_who(state, due))
        dice.append((_die(state, state.team(name)), face))
    if missing := tuple(die.name for die, face in zip(due, faces, strict=True) if not face):
        outcome.breach("hit.who", "did-not-roll", teams=missing)
    dice.sort(key=lambda pair: index[pair[0].name])
    thrown = record(outcome, "hit.skill", "hit", state.side, dice, roll.drawn)
    outcome.emit(HitsScored(tuple(one.die.name for one in thrown if one.result == "pass"), "hit.skill"))
    outcome.fire("score_hits")


ROLL_TO_HIT = rolling(_open, _roll)
