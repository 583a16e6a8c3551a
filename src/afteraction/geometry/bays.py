"""Proofs that legs to the goals along a hollow shore cut none of its edges."""

from collections.abc import Sequence

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import Cluster, widest
from afteraction.geometry.crowd import Hull
from afteraction.geometry.measure import Spot, normal_to, reach_of
from afteraction.geometry.obstacle import span
from afteraction.geometry.sweep import GRAZE

_Bound = tuple[float, float, float]  # a unit normal, and how far along it a hull's obstacles can block a leg


class Bays:
    """In a bay, the box round some goals overlaps the box round the edges beside them, so a `Sweep` proves nothing.

    Yet no leg cuts an edge if both its ends are on one side of that edge. For the goals, this is worked out only once.
    """

    def __init__(self, mover: Base, bases: Sequence[Base]) -> None:
        self._mover = mover
        self._normals = [normal_to(base) if base.ux or base.uy else (0.0, 0.0) for base in bases]
        self._bounds: dict[Hull, list[_Bound]] = {}
        self._are_beside: dict[tuple[Cluster, Hull, int], bool] = {}

    def keeps_to_one_side(self, spot: Spot, ends: Cluster, hull: Hull) -> bool:
        for side in (1, -1):
            if self._is_beside(spot, hull, side):
                return self._all_beside(ends, hull, side)
        return False

    def _is_beside(self, spot: Spot, hull: Hull, side: int, box: Cluster | None = None) -> bool:
        """Of every member; and so is the box, if there is one about the spot."""
        x = side * (spot[0] - hull.x)
        y = side * (spot[1] - hull.y)
        bounds = self._bounds_of(hull)
        for nx, ny, reach in bounds:
            if nx * x + ny * y < reach + (box.reach(nx, ny) if box else 0):
                return False
        return bool(bounds)

    def _all_beside(self, ends: Cluster, hull: Hull, side: int) -> bool:
        key = ends, hull, side
        if key not in self._are_beside:
            self._are_beside[key] = self._is_beside(ends.centre, hull, side, ends) or self._in_parts(ends, hull, side)
        return self._are_beside[key]

    def _in_parts(self, ends: Cluster, hull: Hull, side: int) -> bool:
        if ends.halves and ends.radius > hull.cluster.radius:
            return all(self._all_beside(half, hull, side) for half in ends.halves)
        if hull.stop - hull.first > 1:
            return all(self._all_beside(ends, part, side) for part in hull.halves or hull.singles)
        return all(self._is_beside(point, hull, side) for point in ends.points)

    def _bounds_of(self, hull: Hull) -> list[_Bound]:
        """What is past the hull along the two widest normals of its members is past it along those between them."""
        if hull not in self._bounds:
            normals = widest(self._normals[hull.first : hull.stop])
            # Between two normals an allowance grows, by at most one over the cosine of half their angle.
            graze = GRAZE * span((0, 0), (sum(x for x, _ in normals), sum(y for _, y in normals))) / 2
            self._bounds[hull] = [
                (nx, ny, hull.cluster.reach(nx, ny) + reach_of(self._mover, nx, ny) - graze) for nx, ny in normals
            ]
        return self._bounds[hull]
