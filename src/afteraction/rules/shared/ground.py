"""Where a base, or its move, meets a piece of ground."""

from collections.abc import Sequence

from afteraction.geometry.base import GRAIN, Base, Point
from afteraction.geometry.measure import inside, overlap
from afteraction.geometry.planner import first_block
from afteraction.model.terrain import Terrain


def stands_in(base: Base, ground: Terrain, tolerance: int) -> bool:
    graze = tolerance + 4 * GRAIN
    return inside(base.centre, ground.points) or any(overlap(base, edge) > graze for edge in ground.edges)


def met_after(start: Base, route: Sequence[Point], ground: Terrain, tolerance: int) -> int | None:
    """How far a base slides before it is in this ground: 0 if it begins there, and None if it never is."""
    if stands_in(start, ground, tolerance):
        return 0
    block = first_block(start, route, ground.edges, tolerance)
    return int(block[0]) if block else None
