"""The same search among very many obstacles, without a look at each leg from each corner to each other."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import chain, count
from typing import NamedTuple

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import SLACK, Cluster
from afteraction.geometry.crowd import Crowd
from afteraction.geometry.goals import Goals
from afteraction.geometry.measure import Spot, foot
from afteraction.geometry.obstacle import Obstacle, span
from afteraction.geometry.screening import Doubt, Screening
from afteraction.geometry.search import HEAD_START, Node, Search, Solids


class _Corner(NamedTuple):
    spot: Spot
    obstacle: Obstacle
    number: int


class _Fan(NamedTuple):
    """All the legs from one node to a cluster of corners or goals. No route through one is shorter than `least`."""

    least: float
    order: int
    node: Node
    ends: Cluster
    to_goals: bool
    doubt: Doubt


class ClusterSearch(Search):
    """It takes the legs that `Search` takes, in the same order, except for some that would change nothing.

    A leg changes nothing if its corner has been reached, or if the first obstacle in its way has been met. Legs wait in
    fans. When a fan's turn comes it is dropped if all its legs are of that kind, and is halved if not.
    """

    def __init__(self, solids: Solids, goals: Goals, limit: int) -> None:
        super().__init__(solids, goals, limit)
        self._crowd = Crowd(solids.mover, list(solids.by_base), solids.obstacles)
        self._corners = _in_curves(solids.mover, solids.obstacles)
        self._corners_at: dict[Spot, list[int]] = defaultdict(list)
        self._corners_of: dict[Obstacle, list[int]] = defaultdict(list)
        for place, corner in enumerate(self._corners):
            self._corners_at[corner.spot].append(place)
            self._corners_of[corner.obstacle].append(place)
        self._all_corners = Cluster.of([(corner.spot,) for corner in self._corners])
        self._screening = Screening(solids.mover, self._crowd)
        self._is_open = bytearray(len(self._corners))  # its obstacle is met, and it is not reached
        self._fans: list[_Fan] = []
        self._order = count()
        self._waiting_for_cluster: dict[Cluster, list[Node]] = defaultdict(list)
        self._waiting_for_corner: dict[int, list[Node]] = defaultdict(list)
        self._least_remaining: dict[Cluster, float] = {}
        self._widest: dict[Cluster, tuple[Spot, ...]] = {}
        self._margin = max(obstacle.give for obstacle in solids.obstacles) + 2  # more than that of `tangents`

    def in_the_way(self, a: Spot, b: Spot) -> list[Obstacle]:
        obstacle = self._crowd.first_blocking(a, b)
        return [obstacle] if obstacle else self.solids.barring(a, b)

    def arrive(self, node: Node) -> None:
        self.reached[node.spot] = node
        for place in self._corners_at[node.spot]:
            self._is_open[place] = False
        self._add_goals(node, self.goals.cluster, self._screening.unproved)
        self._add_corners(node, self._all_corners, self._screening.unproved)

    def meet(self, obstacle: Obstacle) -> None:
        self._screening.meet(obstacle)
        for place in self._corners_of[obstacle]:
            if self._corners[place].spot in self.reached:
                continue
            self._is_open[place] = True
            for node in self._waiting_for_corner.pop(place, ()):
                self._offer_corner(node, place, self._screening.unproved)
            clusters: Sequence[Cluster] = [self._all_corners]
            while clusters:
                cluster = clusters[0] if place < clusters[0].stop else clusters[1]
                for node in self._waiting_for_cluster.pop(cluster, ()):
                    self._add_corners(node, cluster, self._screening.unproved)
                clusters = cluster.halves

    def has_legs(self) -> bool:
        """First it opens every fan that could hold the next leg."""
        while self._fans and (not self.legs or self._fans[0].least <= self.legs[0][0]):
            _, _, node, ends, to_goals, doubt = heappop(self._fans)
            if to_goals:
                self._open_goals(node, ends, doubt)
            else:
                self._open_corners(node, ends, doubt)
        return bool(self.legs)

    def _add_goals(self, node: Node, goals: Cluster, doubt: Doubt) -> None:
        least = node.travelled + goals.distance(node.spot) - HEAD_START
        if least <= self.limit:
            heappush(self._fans, _Fan(least, next(self._order), node, goals, to_goals=True, doubt=doubt))

    def _open_goals(self, node: Node, goals: Cluster, earlier: Doubt) -> None:
        doubt = self._screening.doubt_of_legs(node.spot, goals, earlier)
        if doubt is None:
            return
        for half in goals.halves:
            self._add_goals(node, half, doubt)
        if not goals.halves:
            for number in self.goals.numbers_in(goals):
                if self._screening.doubts_leg(node.spot, foot(*node.spot, *self.goals.segments[number]), doubt):
                    self.offer_goals(node, [number])

    def _add_corners(self, node: Node, corners: Cluster, doubt: Doubt) -> None:
        if self._waits(node, corners) or self._has_no_tangent(node.spot, corners):
            return
        if corners not in self._least_remaining:
            radius = span(corners.centre, corners.corners[0])
            self._least_remaining[corners] = max(0.0, self.goals.distance(corners.centre) - radius - SLACK)
        least = node.travelled + corners.distance(node.spot) + self._least_remaining[corners]
        if least <= self.limit:
            heappush(self._fans, _Fan(least, next(self._order), node, corners, to_goals=False, doubt=doubt))

    def _open_corners(self, node: Node, corners: Cluster, earlier: Doubt) -> None:
        if self._waits(node, corners):
            return
        doubt = self._screening.doubt_of_legs(node.spot, corners, earlier)
        if doubt is None:
            return
        for half in corners.halves:
            self._add_corners(node, half, doubt)
        if not corners.halves:
            for place in corners.members:
                if self._is_open[place]:
                    self._offer_corner(node, place, doubt)
                else:
                    self._waiting_for_corner[place].append(node)

    def _waits(self, node: Node, corners: Cluster) -> bool:
        """With none of the corners open, the node is set aside until one is."""
        if self._is_open.find(1, corners.first, corners.stop) >= 0:
            return False
        self._waiting_for_cluster[corners].append(node)
        return True

    def _has_no_tangent(self, spot: Spot, corners: Cluster) -> bool:
        """Whether the spot is before both edges of every corner, or behind both, so that no route bends round any."""
        if corners not in self._widest:
            self._widest[corners] = _widest_normals(self._corners[corners.first : corners.stop])
        x = spot[0] - corners.centre[0]
        y = spot[1] - corners.centre[1]
        sides = set()
        for nx, ny in self._widest[corners]:
            height = nx * x + ny * y
            if abs(height) <= corners.reach(nx, ny) + self._margin:
                return False
            sides.add(height > 0)
        return len(sides) == 1

    def _offer_corner(self, node: Node, place: int, doubt: Doubt) -> None:
        spot, obstacle, number = self._corners[place]
        if (number, spot) in obstacle.tangents(*node.spot) and self._screening.doubts_leg(node.spot, spot, doubt):
            self.offer_corners(node, obstacle, [(number, spot)])


def _widest_normals(corners: Sequence[_Corner]) -> tuple[Spot, ...]:
    """Two normals between which lie those of all the corners' edges; none if they may spread over a half turn."""
    normals = []
    for _, obstacle, number in corners:
        normals += [obstacle.outline.normals[number - 1], obstacle.outline.normals[number]]
    x = normals[0][0] + normals[1][0]
    y = normals[0][1] + normals[1][1]
    if any(nx * x + ny * y < SLACK for nx, ny, _ in normals):
        return ()
    normals.sort(key=lambda normal: (x * normal[1] - y * normal[0]) / (x * normal[0] + y * normal[1]))
    return normals[0][:2], normals[-1][:2]


def _in_curves(mover: Base, obstacles: Sequence[Obstacle]) -> list[_Corner]:
    """Sorted by the corner of the mover that makes each, since each of those traces a copy of a polygon's outline."""
    curves: dict[tuple[bool, bool], list[_Corner]] = defaultdict(list)
    for obstacle in obstacles:
        for number, (x, y) in enumerate(obstacle.outline.corners):
            quarter = x * mover.ux + y * mover.uy > 0, x * mover.vx + y * mover.vy > 0
            curves[quarter].append(_Corner((obstacle.x + x, obstacle.y + y), obstacle, number))
    return list(chain.from_iterable(curves.values()))
