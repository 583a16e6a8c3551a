"""The same search among very many obstacles, without a look at each leg from each corner to each other."""

from collections import defaultdict, deque
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import chain, count
from math import inf
from typing import NamedTuple

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import SLACK, Cluster
from afteraction.geometry.crowd import Crowd, Hull
from afteraction.geometry.measure import Spot, foot
from afteraction.geometry.obstacle import ROUNDING, Obstacle, Segment, span
from afteraction.geometry.outline import Slabs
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


class ClusterSearch(Search):
    """It takes the legs that `Search` takes, in the same order, except for some that would change nothing.

    A leg changes nothing if its corner has been reached, or if the first obstacle in its way has been met. Legs wait in
    fans. When a fan's turn comes it is dropped if all its legs are of that kind, and is halved if not.
    """

    def __init__(self, solids: Solids, goals: Sequence[Segment], limit: int) -> None:
        super().__init__(solids, goals, limit)
        self._crowd = Crowd(solids.mover, list(solids.by_base), solids.obstacles)
        self._place = {obstacle: place for place, obstacle in enumerate(solids.obstacles)}
        self._corners = _in_curves(solids.mover, solids.obstacles)
        self._corners_at: dict[Spot, list[int]] = defaultdict(list)
        self._corners_of: dict[Obstacle, list[int]] = defaultdict(list)
        for place, corner in enumerate(self._corners):
            self._corners_at[corner.spot].append(place)
            self._corners_of[corner.obstacle].append(place)
        self._all_corners = Cluster.of([(corner.spot,) for corner in self._corners])
        self._all_goals, self._goal_numbers = Cluster.of_scattered(goals)
        # Flags in bytes, since `find` searches a cluster's stretch of them at once.
        self._is_met = bytearray(len(solids.obstacles))
        self._is_open = bytearray(len(self._corners))  # its obstacle is met, and it is not reached
        self._fans: list[_Fan] = []
        self._order = count()
        self._waiting_for_cluster: dict[Cluster, list[Node]] = defaultdict(list)
        self._waiting_for_corner: dict[int, list[Node]] = defaultdict(list)
        self._least_remaining: dict[Cluster, float] = {}
        self._failed_from: dict[Cluster, deque[Spot]] = defaultdict(lambda: deque(maxlen=4))
        self._widest: dict[Cluster, tuple[Spot, ...]] = {}
        self._margin = max(obstacle.give for obstacle in solids.obstacles) + 2  # more than that of `tangents`
        self._screens: dict[Cluster, int] = {}

    def in_the_way(self, a: Spot, b: Spot) -> list[Obstacle]:
        obstacle = self._crowd.first_blocking(a, b)
        return [obstacle] if obstacle else self.solids.barring(a, b)

    def to_nearest_goal(self, spot: Spot) -> float:
        best = inf
        clusters = [(0.0, self._all_goals)]
        while clusters:
            distance, cluster = clusters.pop()
            if distance >= best:
                continue
            if cluster.halves:
                measured = [(half.distance(spot), half) for half in cluster.halves]
                clusters += sorted(measured, key=lambda pair: -pair[0])
            else:
                for number in self._goal_numbers[cluster.first : cluster.stop]:
                    best = min(best, span(spot, foot(*spot, *self.goals[number])))
        return best

    def arrive(self, node: Node) -> None:
        self.reached[node.spot] = node
        for place in self._corners_at[node.spot]:
            self._is_open[place] = False
        self._add_goals(node, self._all_goals)
        self._add_corners(node, self._all_corners)

    def meet(self, obstacle: Obstacle) -> None:
        self._is_met[self._place[obstacle]] = True
        self._failed_from.clear()
        for place in self._corners_of[obstacle]:
            if self._corners[place].spot in self.reached:
                continue
            self._is_open[place] = True
            for node in self._waiting_for_corner.pop(place, ()):
                self._offer_corner(node, place)
            clusters: Sequence[Cluster] = [self._all_corners]
            while clusters:
                cluster = clusters[0] if place < clusters[0].stop else clusters[1]
                for node in self._waiting_for_cluster.pop(cluster, ()):
                    self._add_corners(node, cluster)
                clusters = cluster.halves

    def has_legs(self) -> bool:
        """First it opens every fan that could hold the next leg."""
        while self._fans and (not self.legs or self._fans[0].least <= self.legs[0][0]):
            _, _, node, ends, to_goals = heappop(self._fans)
            if to_goals:
                self._open_goals(node, ends)
            else:
                self._open_corners(node, ends)
        return bool(self.legs)

    def _add_goals(self, node: Node, goals: Cluster) -> None:
        least = node.travelled + goals.distance(node.spot) - HEAD_START
        if least <= self.limit:
            heappush(self._fans, _Fan(least, next(self._order), node, goals, to_goals=True))

    def _open_goals(self, node: Node, goals: Cluster) -> None:
        if self._is_screened(node.spot, goals):
            return
        for half in goals.halves:
            self._add_goals(node, half)
        if not goals.halves:
            self.offer_goals(node, self._goal_numbers[goals.first : goals.stop])

    def _add_corners(self, node: Node, corners: Cluster) -> None:
        if self._waits(node, corners) or self._has_no_tangent(node.spot, corners):
            return
        if corners not in self._least_remaining:
            radius = span(corners.centre, corners.corners[0])
            self._least_remaining[corners] = max(0.0, self.to_nearest_goal(corners.centre) - radius - SLACK)
        least = node.travelled + corners.distance(node.spot) + self._least_remaining[corners]
        if least <= self.limit:
            heappush(self._fans, _Fan(least, next(self._order), node, corners, to_goals=False))

    def _open_corners(self, node: Node, corners: Cluster) -> None:
        if self._waits(node, corners) or self._is_screened(node.spot, corners):
            return
        for half in corners.halves:
            self._add_corners(node, half)
        if not corners.halves:
            for place in corners.members:
                if self._is_open[place]:
                    self._offer_corner(node, place)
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

    def _offer_corner(self, node: Node, place: int) -> None:
        spot, obstacle, number = self._corners[place]
        if (number, spot) in obstacle.tangents(*node.spot):
            self.offer_corners(node, obstacle, [(number, spot)])

    def _is_screened(self, spot: Spot, ends: Cluster) -> bool:
        """A fan that fails is only halved, so the proof is not tried where it is likely to fail."""
        distance = ends.distance(spot)
        if distance < max(ends.half_length, ends.half_width):
            return False
        if not ends.halves:
            return self._prove_screened(spot, ends)  # or else each of its legs must be tried
        failures = self._failed_from[ends]
        for failure in failures:
            if span(failure, spot) < distance / 4:
                return False
        if self._prove_screened(spot, ends):
            return True
        failures.appendleft(spot)
        return False

    def _prove_screened(self, spot: Spot, ends: Cluster) -> bool:
        """Whether one obstacle that has been met blocks every leg, and none before it that has not could block any."""
        screen = self._screen(spot, ends)
        if screen is None:
            return False
        is_met = self._is_met

        def may_hold(hull: Hull) -> bool:
            if is_met.find(0, hull.first, min(hull.stop, screen)) < 0:
                return False
            return is_met.find(1, hull.first, hull.stop) >= 0 or _blocks_any(hull, spot, ends)

        unmet = (place for place in self._crowd.among(may_hold) if place < screen and not is_met[place])
        return not any(_blocks_any(self._crowd.obstacles[place], spot, ends) for place in unmet)

    def _screen(self, spot: Spot, ends: Cluster) -> int | None:
        """The place of an obstacle that has been met and blocks every leg. Often the last node's will do."""
        obstacles = self._crowd.obstacles

        def screens(place: int) -> bool:
            obstacle = obstacles[place]
            return bool(self._is_met[place]) and _blocks_all(obstacle, spot, ends, obstacle.give + SLACK)

        def may_hold(hull: Hull) -> bool:
            return self._is_met.find(1, hull.first, hull.stop) >= 0 and _blocks_all(hull, spot, ends, ROUNDING)

        if ends in self._screens and screens(self._screens[ends]):
            return self._screens[ends]
        found = next(filter(screens, self._crowd.among(may_hold)), None)
        if found is not None:
            self._screens[ends] = found
        return found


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


def _blocks_all(part: Hull | Obstacle, spot: Spot, ends: Cluster, shrink: float) -> bool:
    """The shadow of a convex shape is convex, so it holds a box if it holds its corners."""
    a, b, c, d = ends.corners
    cut = part.cut
    return bool(cut(spot, a, shrink) and cut(spot, b, shrink) and cut(spot, c, shrink) and cut(spot, d, shrink))


def _blocks_any(part: Hull | Obstacle, spot: Spot, ends: Cluster) -> bool:
    """The legs fill a convex shape. What meets it crosses its edge, or lies wholly between the spot and the box."""
    for nx, ny, reach in part.outline.slabs:
        here = nx * (spot[0] - part.x) + ny * (spot[1] - part.y)
        if abs(here) >= reach - ROUNDING + SLACK:
            there = nx * (ends.centre[0] - part.x) + ny * (ends.centre[1] - part.y)
            if (there if here > 0 else -there) - ends.reach(nx, ny) >= reach - ROUNDING + SLACK:
                return False
    a, b, c, d = ends.corners
    for start, end in ((spot, a), (spot, b), (spot, c), (spot, d), (a, c), (c, b), (b, d), (d, a)):
        if part.cut(start, end, ROUNDING - SLACK):
            return True
    ax, ay = ends.axis
    box = Slabs([(ax, ay, ends.half_length), (-ay, ax, ends.half_width)])
    onwards = (span(spot, ends.centre) + ends.half_length + ends.half_width) / (span(spot, (part.x, part.y)) or 1)
    x, y = ends.centre
    return bool(box.cut(part.x - x, part.y - y, (part.x - spot[0]) * onwards, (part.y - spot[1]) * onwards, 0))


def _in_curves(mover: Base, obstacles: Sequence[Obstacle]) -> list[_Corner]:
    """Sorted by the corner of the mover that makes each, since each of those traces a copy of a polygon's outline."""
    curves: dict[tuple[bool, bool], list[_Corner]] = defaultdict(list)
    for obstacle in obstacles:
        for number, (x, y) in enumerate(obstacle.outline.corners):
            quarter = x * mover.ux + y * mover.uy > 0, x * mover.vx + y * mover.vy > 0
            curves[quarter].append(_Corner((obstacle.x + x, obstacle.y + y), obstacle, number))
    return list(chain.from_iterable(curves.values()))
