"""Whether any leg from a spot to a cluster could cut any obstacle of a hull. "No" is always true; "yes" may not be."""

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import Cluster
from afteraction.geometry.crowd import Hull
from afteraction.geometry.measure import Spot, reach_of
from afteraction.geometry.obstacle import ROUNDING, span

HAIR = 1.5
"""Micrometres. A proof holds too for a leg whose ends are moved by this much, as rounding moves a polygon's corner."""

GRAZE = ROUNDING - HAIR
"""No obstacle blocks a leg that cuts it only so deep."""


class Sweep:
    """The convex shape that the mover covers on all the legs from a spot to a cluster's box."""

    def __init__(self, mover: Base, spot: Spot, ends: Cluster) -> None:
        self._spot = x, y = spot
        self._ends = ends
        self._sides = []  # an outward normal, and how far the shape reaches along it
        for dx, dy in _outwards(spot, ends):
            if size := span((0, 0), (dx, dy)):
                nx = dx / size
                ny = dy / size
                centre = max(nx * x + ny * y, nx * ends.centre[0] + ny * ends.centre[1] + ends.reach(nx, ny))
                self._sides.append((nx, ny, centre + reach_of(mover, nx, ny)))

    def may_cut(self, hull: Hull) -> bool:
        """Not if a side of either lies between them."""
        x, y = hull.x, hull.y
        for nx, ny, reach in self._sides:
            clear = nx * x + ny * y - reach + GRAZE
            if clear > 0 and clear >= hull.cluster.reach(nx, ny):
                return False
        spot = self._spot
        ends = self._ends
        for nx, ny, reach in hull.outline.slabs:
            here = nx * (spot[0] - x) + ny * (spot[1] - y)
            if abs(here) >= reach - GRAZE:
                there = nx * (ends.centre[0] - x) + ny * (ends.centre[1] - y)
                clear = (there if here > 0 else -there) - reach + GRAZE
                if clear > 0 and clear >= ends.reach(nx, ny):
                    return False
        return True


def _outwards(spot: Spot, ends: Cluster) -> tuple[Spot, Spot]:
    """Away from the legs to the two ends of the box. Other directions would give a true proof too, but seldom."""
    x, y = spot
    (ax, ay), (bx, by), _, _ = ends.corners
    left, right = (ax - x, ay - y), (bx - x, by - y)
    if left[0] * right[1] > left[1] * right[0]:
        left, right = right, left
    return (-left[1], left[0]), (right[1], -right[0])
