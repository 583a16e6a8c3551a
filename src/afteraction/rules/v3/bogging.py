"""Vehicles in difficult ground."""

from typing import NamedTuple

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import inside, overlap
from afteraction.geometry.planner import first_block
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import GroundTested, TeamBogged, Thrown
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team
from afteraction.model.terrain import Terrain
from afteraction.rules.shared.dice import passes, throw
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.retrace import STRIDE, Retrace
from afteraction.rules.v3.targets import too_well_armoured

BOG = Rule(
    "terrain.bog",
    "secondary",
    mark(
        "Once a round, a vehicle that moves or fights in difficult ground needs 2+, and in very difficult ground "
        "its Skill. If it fails, it is Bogged Down where it met that ground, and does not roll to hit."
    ),
    mark(
        "The test for fighting is unconfirmed. That a vehicle fights in the ground where it stands, or where all "
        "its targets do, is a reading; so are that it still holds the enemy in the fight that round, and "
        "that falling back from Defensive Fire takes no test."
    ),
)


class _Met(NamedTuple):
    """A piece of rough ground on a move: how far along it was met, and the score to cross it."""

    after: int
    needs: int


def _score_to_cross(state: State, team: Team, ground: Terrain) -> int:
    return 2 if ground.kind == "difficult" else SKILL[state.platoon_of(team).skill]


def _hazards(state: State, team: Team) -> list[Terrain]:
    """The ground that could still stop this team this round."""
    if not (state.scenario.options.bogging and team.is_vehicle and team.working) or team.id in state.ground_tested:
        return []
    return [piece for piece in state.scenario.terrain if piece.rough]


def _stands_in(state: State, base: Base, ground: Terrain) -> bool:
    graze = state.scenario.options.tolerance + 4 * GRAIN
    return inside(base.centre, ground.points) or any(overlap(base, edge) > graze for edge in ground.edges)


def check_after_move(play: Play, name: str) -> None:
    if met := _met_on_its_move(play.state, play.state.team(name)):
        play.ask_for_dice(play.scenario.side_of[name], "bog", [Due(name, max(ground.needs for ground in met))])


def _met_on_its_move(state: State, team: Team) -> list[_Met]:
    hazards = _hazards(state, team)
    if not hazards:
        return []
    move = Retrace(state, team)
    if not move.length:
        return []
    start = team.base.at(move.path[0])
    met = []
    for ground in hazards:
        if _stands_in(state, start, ground):
            met.append(_Met(0, _score_to_cross(state, team, ground)))
        elif block := first_block(start, move.path[1:], ground.edges, state.scenario.options.tolerance):
            met.append(_Met(int(block[0]), _score_to_cross(state, team, ground)))
    return met


def dice_before_fighting(table: Table, fighters: list[Team]) -> list[Due]:
    state = table.state
    dice = []
    for team in fighters:
        if not _hazards(state, team):
            continue
        close = [enemy for _, enemy in those_within(team.base, state.defending_teams(), table.distance["hit"])]
        targets = [enemy for enemy in close if not too_well_armoured(state, team, enemy)]
        at_easiest_target = min((_score_at(state, team, target.base) for target in targets), default=0)
        if needs := max(_score_at(state, team, team.base), at_easiest_target):
            dice.append(Due(team.id, needs))
    return dice


def _score_at(state: State, team: Team, place: Base) -> int:
    """For the worst ground under a base; 0 in the open."""
    under = [ground for ground in _hazards(state, team) if _stands_in(state, place, ground)]
    return max((_score_to_cross(state, team, ground) for ground in under), default=0)


def _roll(play: Play, roll: Roll) -> None:
    before = play.state
    dice = throw(play, BOG, roll)
    for thrown in dice:
        team = before.team(thrown.die.name)
        if thrown.result == "fail" and team.working:
            play.emit(TeamBogged(team.id, _where_it_sticks(before, team, thrown), BOG.id))
    play.emit(GroundTested(tuple(thrown.die.name for thrown in dice), BOG.id))


def _where_it_sticks(state: State, team: Team, thrown: Thrown) -> Base:
    if state.phase == "RollToHit":
        return team.base
    # A face that nobody remembers failed the worst ground, and may have passed the rest.
    face = thrown.face if isinstance(thrown.face, int) else thrown.die.needs - 1
    move = Retrace(state, team)
    failed = [ground.after for ground in _met_on_its_move(state, team) if not passes(face, ground.needs)]
    back = move.length - min(failed, default=move.length)
    if back <= 0:
        return team.base
    # If another base stands there, it stops earlier, or failing that later.
    return move.first_free([*move.places(back), *range(back, 0, -STRIDE)]).end


def _after_a_correction(play: Play) -> None:
    """The phase asks afresh, but a move that has been made keeps its test while the vehicle is working."""
    state = play.state
    assert state.decision
    if state.phase == "RollToHit" or not state.team(state.decision.dice[0].name).working:
        play.emit(GroundTested((), BOG.id))


BOG_ROLL = DecisionPoint(_after_a_correction, {Roll: _roll})
