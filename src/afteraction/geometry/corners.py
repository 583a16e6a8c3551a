"""The corners of very many obstacles, in clusters."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import Cluster, widest
from afteraction.geometry.measure import Spot
from afteraction.geometry.obstacle import Obstacle
from afteraction.geometry.sweep import HAIR


class Corner(NamedTuple):
    """`number` is its place in the obstacle's outline."""

    spot: Spot
    obstacle: Obstacle
    number: int

    def is_tangent(self, spot: Spot, leeway: float = 0) -> bool:
        """Whether it is among the obstacle's `tangents` from the spot, or may be from one within `leeway` of it."""
        _, obstacle, number = self
        x = spot[0] - obstacle.x
        y = spot[1] - obstacle.y
        margin = obstacle.give + 1 + leeway
        nx, ny, reach = obstacle.outline.normals[number - 1]
        before = nx * x + ny * y - reach
        nx, ny, reach = obstacle.outline.normals[number]
        after = nx * x + ny * y - reach
        return not ((before > margin and after > margin) or (before < -margin and after < -margin))


class Corners:
    """Each is known by its place in `listed`."""

    def __init__(self, mover: Base, obstacles: Sequence[Obstacle]) -> None:
        self.listed = _in_curves(mover, obstacles)
        self.whole = Cluster.of([(corner.spot,) for corner in self.listed])
        self.at: dict[Spot, list[int]] = defaultdict(list)
        self.of: dict[Obstacle, list[int]] = defaultdict(list)
        for place, corner in enumerate(self.listed):
            self.at[corner.spot].append(place)
            self.of[corner.obstacle].append(place)
        self._bounds: dict[Cluster, list[tuple[float, float, float]]] = {}
        self._margin = max(obstacle.give for obstacle in obstacles) + 2 + HAIR  # more than that of `is_tangent`

    def has_no_tangent(self, spot: Spot, cluster: Cluster) -> bool:
        """Whether the spot is before both edges of every corner, or behind both, so that no route bends round any."""
        if cluster not in self._bounds:
            self._bounds[cluster] = [(*n, cluster.reach(*n) + self._margin) for n in self._widest_normals(cluster)]
        if not self._bounds[cluster]:
            return False
        (ax, ay, reach_a), (bx, by, reach_b) = self._bounds[cluster]
        x = spot[0] - cluster.centre[0]
        y = spot[1] - cluster.centre[1]
        a = ax * x + ay * y
        b = bx * x + by * y
        return (a > reach_a and b > reach_b) or (a < -reach_a and b < -reach_b)

    def _widest_normals(self, cluster: Cluster) -> tuple[Spot, ...]:
        normals: list[Spot] = []
        for _, obstacle, number in self.listed[cluster.first : cluster.stop]:
            normals += obstacle.outline.normals[number - 1][:2], obstacle.outline.normals[number][:2]
        return widest(normals)


def _in_curves(mover: Base, obstacles: Sequence[Obstacle]) -> list[Corner]:
    """Sorted by the corner of the mover that makes each, since each of those traces a copy of a polygon's outline."""
    curves: dict[tuple[bool, bool], list[Corner]] = defaultdict(list)
    for obstacle in obstacles:
        for number, (x, y) in enumerate(obstacle.outline.corners):
            quarter = x * mover.ux + y * mover.uy > 0, x * mover.vx + y * mover.vy > 0
            curves[quarter].append(Corner((obstacle.x + x, obstacle.y + y), obstacle, number))
    return list(chain.from_iterable(curves.values()))
