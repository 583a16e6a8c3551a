"""Ranges so near their limit that a slip of the tape would have changed who rolls, who can be hit or who has won."""

from collections.abc import Iterable, Iterator
from typing import Literal

from afteraction.game.history import History, Moment
from afteraction.geometry.measure import gap, within
from afteraction.model import events as e
from afteraction.model.catalogue import RULES
from afteraction.model.record import Record
from afteraction.model.rule import Basis
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.full.shooting import reach
from afteraction.rules.ranges import any_within, closest_pair, nearest, those_within
from afteraction.rules.roll_to_hit import could_roll
from afteraction.rules.survey import enemies_of, shortfall, shot_at, survey

Stake = Literal["rolls", "can-be-hit", "wins", "launch", "assaulting", "defending", "must-break-off"]
_Measured = Iterator[tuple[str, Stake, e.Range | None, int]]


class CloseCall(Record, frozen=True):
    """`distance` from `team` to `other` was compared with `limit`, and was `within` it or not."""

    seq: int
    round: int
    rule: str
    basis: Basis
    stake: Stake
    team: str
    other: str
    distance: int
    limit: int
    within: bool


def close_calls(history: History) -> Iterator[CloseCall]:
    """On the current line of play."""
    return (call for batch in history.line for moment in history._moments_of(batch) for call in close_at(moment))


def close_at(moment: Moment) -> Iterator[CloseCall]:
    scenario = moment.state.scenario
    margin = max(scenario.inch // 4, scenario.options.tolerance)
    for rule, stake, found, limit in _decided(moment, margin):
        if found and within(abs(found.distance - limit), margin):
            where = moment.seq, moment.state.round, rule, RULES[rule].basis
            yield CloseCall(*where, stake, found.team, found.other, found.distance, limit, found.within(limit))


def _decided(moment: Moment, margin: int) -> _Measured:
    state, event, inch = moment.state, moment.event, moment.state.scenario.inch
    match event:
        case e.RangesMeasured():
            yield from (("hit.who", "rolls", found, event.limit) for found in event.ranges)
        case e.WinChecked():
            yield "win.check", "wins", event.nearest, event.limit
        case e.ChargeOpened() if state.round == 1 and state.phase == "ChargeIntoContact":
            yield from _opening(state)
        case e.ChargeClosed() if event.limit <= 6 * inch + margin:
            # Any farther off, a team could neither be hit nor come to grips in the next round.
            for team in state.fighters(state.other_side):
                yield "defend.who", "defending", nearest(team, state.assaulting_teams()), event.limit
        case e.FireOpened():
            for team in state.defending_teams():
                ranges = {reach(state, weapon) for weapon in team.weapons if team.working and not team.mortar}
                yield from (
                    ("fire.who", "rolls", nearest(team, state.assaulting_teams()), limit) for limit in sorted(ranges)
                )
        case e.Asked(decision) if decision.kind == "allocate" and state.phase == "DefensiveFire":
            for name, limit in dict.fromkeys(
                (hit.scorer, reach(state, hit.weapon)) for hit in state.hits if hit.weapon
            ):
                for far, team in those_within(state.team(name).base, state.assaulting_teams(), limit + margin):
                    yield "fire.score", "can-be-hit", e.Range(name, team.id, far), limit
        case e.Asked(decision) if decision.kind == "allocate":
            yield from (("allocate.reach", "can-be-hit", found, 2 * inch) for found in _reaches(state, margin))
        case e.Asked(decision) if decision.kind == "respond":
            for platoon in state.passed or ():
                soft = [
                    t for t in state.teams if t.platoon == platoon and t.kind == "tank" and not t.armour and t.living
                ]
                found = closest_pair(soft, state.fighters(state.side))
                yield "motivation.must-break-off", "must-break-off", found, 4 * inch


def _opening(state: State) -> _Measured:
    table, inch = survey(state), state.scenario.inch
    short = None if any(table.contacts[team.id] for team in state.assaulting_teams()) else shortfall(table)
    if short and (short.distance or not table.stalled):
        yield "charge.launch", "launch", e.Range(short.team, short.other, short.distance + 4 * inch), 4 * inch
    enemies = enemies_of(state, state.markers)
    for team in state.named(state.taking_part):
        if (targets := shot_at(state, team)) and team.working and any_within(team.base, enemies, 6 * inch):
            # An enemy must be near both the team and its target, so the longer of the two ranges decides.
            pairs = [(e.Range(team.id, foe.id, gap(team.base, foe.base)), nearest(foe, targets)) for foe in enemies]
            deciding = [max(own, other or own, key=_distance) for own, other in pairs]
            yield "charge.shot-at", "assaulting", min(deciding, key=_distance), 8 * inch


def _distance(found: e.Range) -> int:
    return found.distance


def _reaches(state: State, margin: int) -> Iterable[e.Range | None]:
    scorers: list[Team] = state.named(dict.fromkeys(hit.scorer for hit in state.hits))
    defending, limit = state.defending_teams(), 2 * state.scenario.inch + margin
    if state.scenario.options.hit_reach == "any":
        ranges = [nearest(team, could_roll(state) + scorers) for team in defending]
        return [e.Range(found.other, found.team, found.distance) for found in ranges if found]
    return [e.Range(one.id, team.id, far) for one in scorers for far, team in those_within(one.base, defending, limit)]
