"""Consolidate."""

from collections.abc import Iterator

from afteraction.geometry.measure import nearest_first
from afteraction.model.commands import Answer, Breakthrough, Done, Move
from afteraction.model.state import State
from afteraction.rules.ending import end_assault
from afteraction.rules.full.bog import roll_after_move
from afteraction.rules.full.breakthrough import break_through, objections
from afteraction.rules.movement import free_move, living_team
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import those_within

RULE = "consolidate.move"


def _move(outcome: Outcome, command: Move) -> None:
    state = outcome.state
    scenario, team = state.scenario, living_team(outcome, RULE, command.team)
    if team not in state.assaulting_teams():
        outcome.breach(RULE, "not-assaulting", team=team.id)
    elif team.is_gun:
        outcome.breach(RULE, "gun", team=team.id)
    slide = free_move(outcome, RULE, command, scenario.options.consolidate_move)
    side, limit = scenario.side_of[team.id], 2 * scenario.inch
    enemies = [other for other in state.teams if other.working and scenario.side_of[other.id] != side]
    for distance, enemy in nearest_first(those_within(slide.end, enemies, limit))[:1]:
        outcome.breach(RULE, "too-close", team=team.id, enemy=enemy.id, distance=distance, limit=limit)
    roll_after_move(outcome, team.id)


def _close(outcome: Outcome, _: Done) -> None:
    end_assault(outcome, "finish", RULE)


def _choices(state: State) -> Iterator[Answer]:
    yield Done()
    if not objections(state):
        yield Breakthrough()


CONSOLIDATE = Step(
    lambda outcome: outcome.ask("consolidate", outcome.state.side),
    {Move: _move, Done: _close, Breakthrough: break_through},
    lambda _: Done(),
    _choices,
)
