"""Allocate."""

from collections.abc import Iterator
from itertools import islice

from afteraction.geometry.measure import gap
from afteraction.model.commands import Allocate, Answer, Target
from afteraction.model.events import HitsAllocated, Range
from afteraction.model.state import State
from afteraction.rules.allocation import (
    Allocation,
    Reach,
    Standing,
    faults,
    least_harmful,
    legal_allocations,
    rearranged,
)
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import any_within, nearest, those_within
from afteraction.rules.roll_to_hit import could_roll
from afteraction.rules.saves import best_harm

LISTED_ALLOCATIONS = 24


def reach_of(state: State) -> Reach:
    """For each hit, the Defending teams that it could go on."""
    defending, limit = state.defending_teams(), 2 * state.scenario.inch
    scorers = state.named(hit.scorer for hit in state.hits)
    if state.scenario.options.hit_reach == "any":
        rollers = could_roll(state) + scorers
        reach = [[team.id for team in defending if any_within(team.base, rollers, limit)]] * len(scorers)
    else:
        reach = [[team.id for _, team in those_within(scorer.base, defending, limit)] for scorer in scorers]
    # Only a ruling leaves a hit with nobody in reach. It then goes on the nearest.
    return [
        teams or [found.other for found in [nearest(scorer, defending)] if found]
        for scorer, teams in zip(scorers, reach, strict=True)
    ]


def _standing(state: State) -> dict[str, Standing]:
    return {team.id: Standing.of(team) for team in state.defending_teams()}


def _open(outcome: Outcome) -> None:
    state = outcome.state
    if state.hits and state.defending_teams():
        outcome.ask("allocate", state.other_side)
        return
    if state.hits:
        outcome.emit(HitsAllocated((), "allocate.reach"))
    outcome.fire("place_hits")


def _in_hit_order(outcome: Outcome, command: Allocate, reach: Reach) -> Allocation:
    scorers = tuple(hit.scorer for hit in outcome.state.hits)
    if len(command.targets) != len(scorers):
        outcome.unclear("allocate.reach", "hit-count", due=len(scorers), given=len(command.targets))
    placed: dict[int, str] = {}
    for target in command.targets:
        if target.scorer is not None:
            hit = next((hit for hit, name in enumerate(scorers) if name == target.scorer and hit not in placed), None)
            if hit is None:
                outcome.unclear("allocate.reach", "no-hit", team=target.scorer, teams=scorers)
            placed[hit] = target.team
    if loose := [hit for hit in range(len(scorers)) if hit not in placed]:
        names = [target.team for target in command.targets if target.scorer is None]
        placed.update(zip(loose, rearranged([reach[hit] for hit in loose], names), strict=True))
    return tuple(placed[hit] for hit in range(len(scorers)))


def _command(state: State, allocation: Allocation) -> Allocate:
    return Allocate(tuple(Target(team, hit.scorer) for team, hit in zip(allocation, state.hits, strict=True)))


def _allocate(outcome: Outcome, command: Allocate) -> None:
    state = outcome.state
    reach = reach_of(state)
    allocation = _in_hit_order(outcome, command, reach)
    hits = []
    for hit, name, teams in zip(state.hits, allocation, reach, strict=True):
        target = state.team(name)
        distance = gap(state.team(hit.scorer).base, target.base)
        if not target.living or state.scenario.side_of[name] == state.side:
            outcome.unclear("allocate.reach", "not-defending", team=name)
        if name not in teams:
            facts = {"team": name, "scorer": hit.scorer}
            outcome.breach("allocate.reach", "out-of-reach", **facts, distance=distance, teams=tuple(teams))
        hits.append(Range(hit.scorer, name, distance))
    if not outcome.findings:
        outcome.findings += faults(reach, allocation, _standing(state))
    outcome.resolved = _command(state, allocation)
    outcome.emit(HitsAllocated(tuple(hits), "allocate.reach"))
    outcome.fire("place_hits")


def _least_harmful(state: State, reach: Reach) -> Allocation:
    def harm(hit: int, target: str) -> int:
        return best_harm(state.team(state.hits[hit].scorer), state.team(target), state.scenario.options)

    return least_harmful(reach, _standing(state), harm)


def _default(state: State) -> Answer:
    return _command(state, _least_harmful(state, reach_of(state)))


def _choices(state: State) -> Iterator[Answer]:
    reach = reach_of(state)
    allocations = legal_allocations(reach, _standing(state), _least_harmful(state, reach))
    return (_command(state, allocation) for allocation in islice(allocations, LISTED_ALLOCATIONS))


ALLOCATE = Step(_open, {Allocate: _allocate}, _default, _choices)
