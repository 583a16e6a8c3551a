"""Allocate."""

from collections.abc import Iterator
from itertools import islice

from afteraction.geometry.measure import gap, within
from afteraction.model.commands import Allocate, Answer, Target
from afteraction.model.events import HitsAllocated, Range
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.allocation import (
    Allocation,
    Reach,
    Standing,
    faults,
    least_harmful,
    legal_allocations,
    rearranged,
)
from afteraction.rules.full.shooting import fire_harm, in_sights
from afteraction.rules.full.targets import Bans, restricted, too_hard
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import nearest, those_within
from afteraction.rules.roll_to_hit import could_roll
from afteraction.rules.saves import SAVE, best_harm, struck_side

LISTED_ALLOCATIONS = 24


def _targets(state: State) -> list[Team]:
    return state.assaulting_teams() if state.phase == "DefensiveFire" else state.defending_teams()


def reach_of(state: State) -> Reach:
    """For each hit, the teams that it could go on."""
    targets, scorers = _targets(state), state.named(hit.scorer for hit in state.hits)
    if state.phase == "DefensiveFire":
        fired = {(hit.scorer, hit.weapon) for hit in state.hits}
        seen = {
            (name, gun): [one.other for one in in_sights(state, state.team(name), gun)] for name, gun in fired if gun
        }
        reach = [seen[hit.scorer, hit.weapon] if hit.weapon else [] for hit in state.hits]
    else:
        reach = _hand_to_hand(state, scorers, targets)
    # Only a ruling leaves a hit with nobody in reach. It then goes on the nearest.
    return [
        teams or [found.other for found in [nearest(scorer, targets)] if found]
        for scorer, teams in zip(scorers, reach, strict=True)
    ]


def _hand_to_hand(state: State, scorers: list[Team], defending: list[Team]) -> list[list[str]]:
    limit, bans = 2 * state.scenario.inch, Bans(state, could_roll(state)) if restricted(state) else None

    def near(team: Team) -> list[Team]:
        close = [enemy for _, enemy in those_within(team.base, defending, limit)]
        return [enemy for enemy in close if not bans.on(team, enemy)] if bans else close

    if state.scenario.options.hit_reach == "scorer":
        return [[enemy.id for enemy in near(scorer)] for scorer in scorers]
    shared = {enemy.id for team in could_roll(state) + scorers for enemy in near(team)}
    return [[e.id for e in defending if e.id in shared and not too_hard(state, scorer, e)] for scorer in scorers]


def _standing(state: State) -> dict[str, Standing]:
    return {team.id: Standing.of(team) for team in _targets(state)}


def _open(outcome: Outcome) -> None:
    state = outcome.state
    if state.hits and _targets(state):
        outcome.ask("allocate", struck_side(state))
        return
    if state.hits:
        outcome.emit(HitsAllocated((), _rule(state)))
    _go_on(outcome)


def _rule(state: State) -> str:
    return "fire.score" if state.phase == "DefensiveFire" else "allocate.reach"


def _go_on(outcome: Outcome) -> None:
    if outcome.state.phase == "DefensiveFire":
        SAVE.open(outcome)
    else:
        outcome.fire("place_hits")


def _out_of_reach(outcome: Outcome, scorer: Team, target: Team, distance: int, teams: tuple[str, ...]) -> None:
    state, facts = outcome.state, {"team": target.id, "scorer": scorer.id}
    close = restricted(state) and within(distance, 2 * state.scenario.inch)
    if state.phase == "DefensiveFire":
        outcome.breach("fire.score", "barred-target", **facts, teams=teams)
    elif close and (ban := Bans(state, could_roll(state)).on(scorer, target)):
        outcome.breach(ban.rule, "barred-target", **facts, teams=teams)
    else:
        outcome.breach("allocate.reach", "out-of-reach", **facts, distance=distance, teams=teams)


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
        if not target.living or state.scenario.side_of[name] != struck_side(state):
            outcome.unclear("allocate.reach", "not-defending", team=name)
        if name not in teams:
            _out_of_reach(outcome, state.team(hit.scorer), target, distance, tuple(teams))
        hits.append(Range(hit.scorer, name, distance))
    if not outcome.findings:
        outcome.findings += faults(reach, allocation, _standing(state))
    outcome.resolved = _command(state, allocation)
    outcome.emit(HitsAllocated(tuple(hits), _rule(state)))
    _go_on(outcome)


def _least_harmful(state: State, reach: Reach) -> Allocation:
    def harm(hit: int, target: str) -> int:
        if weapon := state.hits[hit].weapon:
            return fire_harm(weapon, state.team(target))
        return best_harm(state.team(state.hits[hit].scorer), state.team(target), state.scenario.options)

    return least_harmful(reach, _standing(state), harm)


def _default(state: State) -> Answer:
    return _command(state, _least_harmful(state, reach_of(state)))


def _choices(state: State) -> Iterator[Answer]:
    reach = reach_of(state)
    allocations = legal_allocations(reach, _standing(state), _least_harmful(state, reach))
    return (_command(state, allocation) for allocation in islice(allocations, LISTED_ALLOCATIONS))


ALLOCATE = Step(_open, {Allocate: _allocate}, _default, _choices)
