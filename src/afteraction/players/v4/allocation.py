"""A way of placing hits that does the most harm."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import prod

from afteraction.rules.shared.allocation import Allocation, Reach, faults, first_legal
from afteraction.rules.shared.armour import CERTAIN_LOSS
from afteraction.rules.v4.allocate import all_alike

Harms = Sequence[dict[str, int]]
"""For each hit, what it would do to each team in its reach."""

Change = dict[int, str]
"""New targets for some of the hits."""

_WORTH_A_CHANGE = 1e-9


def most_harmful(harms: Harms, *, evenly: bool) -> Allocation:
    """Spread the hits, the most exposed teams first. Then move and swap them while that does more harm."""
    reach: Reach = [list(teams) for teams in harms]
    exposure: dict[str, int] = {}
    for teams in harms:
        for team, harm in teams.items():
            exposure[team] = max(harm, exposure.get(team, 0))
    standing = all_alike(sorted(exposure, key=lambda team: -exposure[team]))
    placed = first_legal(reach, standing)
    while True:
        better = (
            _with(placed, change)
            for change in _changes(harms, placed)
            if _gain(harms, placed, change) > _WORTH_A_CHANGE
        )
        legal = (allocation for allocation in better if not (evenly and faults(reach, allocation, standing)))
        if (improved := next(legal, None)) is None:
            return placed
        placed = improved


def _with(placed: Allocation, change: Change) -> Allocation:
    return tuple(change.get(hit, team) for hit, team in enumerate(placed))


def _changes(harms: Harms, placed: Allocation) -> Iterator[Change]:
    """Of hits that are alike and on the same team, only one is tried."""
    hits = {(team, *harms[hit].items()): hit for hit, team in enumerate(placed)}.values()
    for hit in hits:
        yield from ({hit: team} for team in harms[hit] if team != placed[hit])
    for one, other in combinations(hits, 2):
        if placed[one] != placed[other] and placed[other] in harms[one] and placed[one] in harms[other]:
            yield {one: placed[other], other: placed[one]}


def _gain(harms: Harms, placed: Allocation, change: Change) -> float:
    teams = sorted({*change.values(), *(placed[hit] for hit in change)})
    after = _with(placed, change)
    return sum(_left_of(team, harms, placed) - _left_of(team, harms, after) for team in teams)


def _left_of(team: str, harms: Harms, placed: Allocation) -> float:
    """The share of a team that can be expected to come through its hits."""
    return prod(1 - harms[hit][team] / CERTAIN_LOSS for hit, target in enumerate(placed) if target == team)
