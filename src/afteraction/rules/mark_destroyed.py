"""MarkDestroyed, and taking the places that it empties."""

from collections.abc import Iterator
from itertools import pairwise

from afteraction.geometry.measure import crosses, gap, inside, nearest_first, within
from afteraction.model.breach import Finding
from afteraction.model.commands import Answer, Done, Take
from afteraction.model.events import PositionTaken
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain
from afteraction.rules.full.bog import roll_after_move
from afteraction.rules.losses import mark_losses
from afteraction.rules.matching import Matching
from afteraction.rules.movement import Slide, Surroundings, living_team
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import those_within

RULE = "mark.take-position"


def mark(outcome: Outcome) -> None:
    mark_losses(outcome)
    _open(outcome)


def _between(piece: Terrain, team: Team, enemy: Team) -> bool:
    """Whether the enemy's place is across this piece of terrain, or inside it."""
    points = piece.points if piece.kind == "wall" else (*piece.points, piece.points[0])
    across = any(crosses(team.base.centre, enemy.base.centre, *edge) for edge in pairwise(points))
    return across or (piece.kind != "wall" and inside(enemy.base.centre, piece.points))


def _fault(state: State, team: Team, enemy: Team) -> Finding | None:
    scenario, names = state.scenario, {"team": team.id, "enemy": enemy.id}
    for reason, applies in (
        ("not-assaulting", team.id not in state.assaulting or not team.working),
        ("gun", team.is_gun),
        ("held", team.id in state.held),
        ("moved", team.id in state.moved),
    ):
        if applies:
            return Finding(RULE, reason, {"team": team.id})
    if enemy.id not in state.vacated or enemy.living or scenario.side_of[enemy.id] == state.side:
        return Finding(RULE, "not-vacated", {"enemy": enemy.id})
    if not within(distance := gap(team.base, enemy.base), 2 * scenario.inch):
        return Finding(RULE, "take-too-far", {**names, "distance": distance, "limit": 2 * scenario.inch})
    crossed = [piece for piece in scenario.terrain if _between(piece, team, enemy)]
    if not any(piece.walled for piece in crossed):
        return Finding(RULE, "open-ground", {**names})
    if not all(piece.admits(team) for piece in crossed):
        return Finding(RULE, "through-terrain", {"team": team.id})
    around, slide = Surroundings.of(state, team), Slide.of(team, (enemy.base.centre,), None)
    others = [other.base for other in around.foes + around.friends] + around.walls + around.closed
    if any(slide.lands_on(other, scenario.options.tolerance) for other in others):
        return Finding(RULE, "no-fit", {**names})
    return None


def barred_place(state: State, command: Take) -> list[Finding]:
    """Why a place that was emptied this round was not offered."""
    fault = command.enemy in state.vacated and _fault(state, state.team(command.team), state.team(command.enemy))
    return [fault] if fault else []


def _takes(state: State) -> list[Take]:
    """Nearest first for each place."""
    if not state.scenario.walls:
        return []
    return [
        Take(team.id, enemy.id)
        for enemy in state.named(state.vacated)
        for _, team in nearest_first(those_within(enemy.base, state.assaulting_teams(), 2 * state.scenario.inch))
        if not _fault(state, team, enemy)
    ]


def _open(outcome: Outcome) -> None:
    if outcome.state.moved or _takes(outcome.state):
        outcome.ask("take", outcome.state.side)
    else:
        outcome.fire("clear_table")


def _take(outcome: Outcome, command: Take) -> None:
    team, enemy = living_team(outcome, RULE, command.team), outcome.state.team(command.enemy)
    if enemy.status != "removed":
        outcome.unclear(RULE, "not-vacated", enemy=enemy.id)
    if fault := _fault(outcome.state, team, enemy):
        outcome.findings.append(fault)
    route = team.base.centre, enemy.base.centre
    outcome.emit(PositionTaken(team.id, enemy.id, route, team.base.at(route[1]), gap(team.base, enemy.base), RULE))
    roll_after_move(outcome, team.id)


def _default(state: State) -> Answer:
    takes = _takes(state)
    matching = Matching[str, str](lambda enemy: [take.team for take in takes if take.enemy == enemy], state.vacated)
    return next((take for take in takes if matching.holder.get(take.team) == take.enemy), Done())


def _choices(state: State) -> Iterator[Answer]:
    yield from _takes(state)
    yield Done()


TAKE = Step(_open, {Take: _take, Done: lambda outcome, _: outcome.fire("clear_table")}, _default, _choices)
