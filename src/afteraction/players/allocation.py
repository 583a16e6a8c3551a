"""The legal way of placing hits that does the least harm."""

from collections.abc import Callable, Mapping

from afteraction.rules.shared.allocation import Allocation, Reach, Standing, faults, first_legal

Harm = Callable[[int, str], int]
"""What the hit of this number would do to this team."""


def least_harmful(reach: Reach, standing: Mapping[str, Standing], harm: Harm) -> Allocation:
    """Fill places in an order that satisfies every rule, then swap and shift hits so that the worst matter least."""
    placed = list(first_legal(reach, standing))
    improved = True
    while improved:
        improved = False
        for hit in [hit for hit, team in enumerate(placed) if standing[team].top is not None]:
            improved |= _swap_with_others(placed, hit, reach, harm)
            improved |= _shift_to_a_like_team(placed, hit, reach, standing, harm)
    return tuple(placed)


def _swap_with_others(placed: list[str], hit: int, reach: Reach, harm: Harm) -> bool:
    swapped = False
    for other in range(len(placed)):
        mine = placed[hit]
        theirs = placed[other]
        if theirs not in reach[hit] or mine not in reach[other]:
            continue
        if harm(hit, theirs) + harm(other, mine) < harm(hit, mine) + harm(other, theirs):
            placed[hit] = theirs
            placed[other] = mine
            swapped = True
    return swapped


def _shift_to_a_like_team(
    placed: list[str], hit: int, reach: Reach, standing: Mapping[str, Standing], harm: Harm
) -> bool:
    """The rules rank armour by Top alone, so a gun's hit may do less to a like vehicle with a thicker Side."""
    shifted = False
    for team in reach[hit]:
        if standing[team] != standing[placed[hit]] or harm(hit, team) >= harm(hit, placed[hit]):
            continue
        if not faults(reach, (*placed[:hit], team, *placed[hit + 1 :]), standing):
            placed[hit] = team
            shifted = True
    return shifted
