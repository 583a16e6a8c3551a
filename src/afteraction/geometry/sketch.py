"""A quick proof that there is no route, which spares a search of every corner within reach."""

from collections.abc import Sequence

from afteraction.geometry.base import Base
from afteraction.geometry.obstacle import ROUNDING, Obstacle, Segment, span
from afteraction.geometry.search import Search, Solids

_PARED = 2 * ROUNDING  # off each side of the mover: more than a leg may cut, with room for rounding


def cannot_reach(solids: Solids, goals: Sequence[Segment], limit: int) -> bool:
    """True only if even a slightly smaller base, among only some of the obstacles, has no route."""
    x, y, ux, uy, vx, vy = solids.mover
    spacing = min(span((0, 0), (ux, uy)), span((0, 0), (vx, vy))) / 2
    if spacing <= _PARED:
        return False
    smaller = Base(x, y, *_pared(ux, uy), *_pared(vx, vy))
    kept: dict[Base, Obstacle] = {}
    last: Base | None = None
    for base, obstacle in solids.by_base.items():
        if obstacle.give == ROUNDING and (last is None or span(last.centre, base.centre) > spacing):
            kept[base] = Obstacle.facing(smaller, base)
            last = base
    if 2 * len(kept) > len(solids.by_base):
        return False  # the proof would cost as much as the search
    left_out = solids.by_base.keys() - kept.keys()
    barriers = [barrier for barrier in solids.barriers if left_out.isdisjoint(barrier.between)]
    return Search(Solids(smaller, kept, barriers), goals, limit + _PARED).route() is None


def _pared(dx: int, dy: int) -> tuple[int, int]:
    share = 1 - _PARED / span((0, 0), (dx, dy))
    return round(dx * share), round(dy * share)
