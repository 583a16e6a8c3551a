"""Vehicles in difficult ground."""

from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import inside, overlap
from afteraction.geometry.planner import first_block
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import GroundTested, TeamBogged
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team
from afteraction.model.terrain import Terrain
from afteraction.rules.dice import passes, rolling, throw
from afteraction.rules.full.retrace import STRIDE, Retrace
from afteraction.rules.full.targets import too_hard
from afteraction.rules.outcome import Outcome
from afteraction.rules.ranges import those_within

RULE = "terrain.bog"


def _rough(state: State, team: Team) -> list[tuple[int, Terrain]]:
    """The ground that could still stop this team this round, each with the score to cross it."""
    if not (state.scenario.options.bogging and team.is_vehicle and team.working) or team.id in state.full.tested:
        return []
    skill = SKILL[state.platoon_of(team).skill]
    return [(2 if piece.kind == "difficult" else skill, piece) for piece in state.scenario.terrain if piece.rough]


def _stands_in(state: State, base: Base, piece: Terrain) -> bool:
    graze = state.scenario.options.tolerance + 4 * GRAIN
    return inside(base.centre, piece.points) or any(overlap(base, edge) > graze for edge in piece.edges)


def _met(state: State, team: Team) -> list[tuple[int, int]]:
    """For each piece of rough ground on the team's latest move: how far along it was met, and its score."""
    rough = _rough(state, team)
    if not rough or not (move := Retrace(state, team)).length:
        return []
    start, found = team.base.at(move.path[0]), []
    for needs, piece in rough:
        if _stands_in(state, start, piece):
            found.append((0, needs))
        elif block := first_block(start, move.path[1:], piece.edges, state.scenario.options.tolerance):
            found.append((int(block[0]), needs))
    return found


def roll_after_move(outcome: Outcome, name: str) -> None:
    state = outcome.state
    if met := _met(state, state.team(name)):
        outcome.ask("roll", state.scenario.side_of[name], "bog", [Due(name, max(needs for _, needs in met))])


def roll_before_fighting(outcome: Outcome, rollers: list[Team]) -> bool:
    """True if a roll has been asked for."""
    state, dice = outcome.state, []
    for team, rough in ((team, rough) for team in rollers if (rough := _rough(state, team))):

        def worst(base: Base, rough: list[tuple[int, Terrain]] = rough) -> int:
            return max((needs for needs, piece in rough if _stands_in(state, base, piece)), default=0)

        close = those_within(team.base, state.defending_teams(), 2 * state.scenario.inch)
        easiest = min((worst(enemy.base) for _, enemy in close if not too_hard(state, team, enemy)), default=0)
        if needs := max(worst(team.base), easiest):
            dice.append(Due(team.id, needs))
    if dice:
        outcome.ask("roll", state.side, "bog", dice)
    return bool(dice)


def _roll(outcome: Outcome, roll: Roll) -> None:
    state, dice = outcome.state, throw(outcome, RULE, roll)
    for thrown in dice:
        team = state.team(thrown.die.name)
        if thrown.result == "fail" and team.working:
            met = [] if state.phase == "RollToHit" else _met(state, team)
            # A face that nobody remembers failed the worst ground, and may have passed the rest.
            face = thrown.face if isinstance(thrown.face, int) else thrown.die.needs - 1
            move = Retrace(state, team)
            back = max(
                0, move.length - min((far for far, needs in met if not passes(face, needs)), default=move.length)
            )
            stuck = move.first_free([*move.places(back), *range(back, 0, -STRIDE)]) if back else move.back(0)
            outcome.emit(TeamBogged(team.id, stuck.end, RULE))
    outcome.emit(GroundTested(tuple(thrown.die.name for thrown in dice), RULE))


def _corrected(outcome: Outcome) -> None:
    """The phase asks afresh, but a move that has been made keeps its test while the vehicle is working."""
    state = outcome.state
    assert state.decision
    if state.phase == "RollToHit" or not state.team(state.decision.dice[0].name).working:
        outcome.emit(GroundTested((), RULE))


BOG = rolling(_corrected, _roll)
