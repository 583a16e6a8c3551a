"""Proofs that some legs of a search would change nothing, since the first obstacle in the way of each has been met."""

from collections import defaultdict, deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from afteraction.geometry.base import Base
from afteraction.geometry.cluster import SLACK, Cluster
from afteraction.geometry.crowd import Crowd, Hull
from afteraction.geometry.measure import Spot, reach_of
from afteraction.geometry.obstacle import ROUNDING, Obstacle, span

_GRAZE = ROUNDING - SLACK  # no obstacle blocks a leg that cuts it only so deep


class Doubt(NamedTuple):
    """What a proof for some legs still lacks. A proof for any part of those legs can go on from here.

    `screen` is the place of an obstacle that has been met and blocks every leg. Of the obstacles before it that have
    not been met, only those in `suspects` could block any. The list ends with the first of them.
    """

    screen: int | None
    suspects: list[Hull]


class Screening:
    """An obstacle that has been met stays so, and therefore a proof holds for the rest of the search."""

    def __init__(self, mover: Base, crowd: Crowd) -> None:
        self.unproved = Doubt(None, [crowd.whole])
        self._mover = mover
        self._crowd = crowd
        self._place = {obstacle: place for place, obstacle in enumerate(crowd.obstacles)}
        self._is_met = bytearray(len(crowd.obstacles))  # bytes, since `find` searches a stretch of them at once
        self._last_screen: dict[Cluster, int] = {}
        self._failed_from: dict[Cluster, deque[Spot]] = defaultdict(lambda: deque(maxlen=4))

    def meet(self, obstacle: Obstacle) -> None:
        self._is_met[self._place[obstacle]] = True

    def doubt_of_legs(self, spot: Spot, ends: Cluster, earlier: Doubt) -> Doubt | None:
        """None if it is proved for every leg from the spot to the cluster."""
        screen = self._screen(spot, ends) if earlier.screen is None else earlier.screen
        if screen is None:
            return earlier
        suspects = self._narrowed(earlier.suspects, screen, _Sweep(self._mover, spot, ends).may_cut)
        if not suspects or _screens(self._met_before(suspects[-1]), spot, ends):
            return None
        return Doubt(screen, suspects)

    def doubts_leg(self, spot: Spot, end: Spot, earlier: Doubt) -> bool:
        if earlier.screen is None:
            return True
        suspects = self._narrowed(earlier.suspects, earlier.screen, lambda hull: hull.cut(spot, end, _GRAZE))
        if not suspects:
            return False
        neighbour = self._met_before(suspects[-1])
        return not (neighbour and neighbour.cut(spot, end, neighbour.give))

    def _narrowed(self, suspects: list[Hull], screen: int, may_cut: Callable[[Hull], object]) -> list[Hull]:
        """Until the first of them is one obstacle that may be cut, or none is left."""
        suspects = suspects.copy()
        while suspects and suspects[-1].first < screen:
            hull = suspects.pop()
            if self._is_met.find(0, hull.first, min(hull.stop, screen)) >= 0 and may_cut(hull):
                if hull.stop - hull.first == 1:
                    return [*suspects, hull]
                suspects += reversed(hull.halves or hull.singles)
        return []

    def _met_before(self, suspect: Hull) -> Obstacle | None:
        """On a shore that is its neighbour, which blocks nearly the same legs, and blocks them first."""
        place = self._is_met.rfind(1, 0, suspect.first)
        return self._crowd.obstacles[place] if place >= 0 else None

    def _screen(self, spot: Spot, ends: Cluster) -> int | None:
        """Legs with no screen are only halved, so none is sought where that is likely to fail."""
        distance = ends.distance(spot)
        if distance < max(ends.half_length, ends.half_width):
            return None
        obstacles = self._crowd.obstacles
        if ends in self._last_screen and _screens(obstacles[self._last_screen[ends]], spot, ends):
            return self._last_screen[ends]
        failures = self._failed_from[ends]
        if any(span(failure, spot) < distance / 2 for failure in failures):
            return None
        for place in self._crowd.among(partial(self._may_hold_a_screen, spot, ends)):
            if self._is_met[place] and _screens(obstacles[place], spot, ends):
                self._last_screen[ends] = place
                return place
        failures.appendleft(spot)
        return None

    def _may_hold_a_screen(self, spot: Spot, ends: Cluster, hull: Hull) -> bool:
        return self._is_met.find(1, hull.first, hull.stop) >= 0 and _blocks_all(hull, spot, ends, ROUNDING)


def _screens(obstacle: Obstacle | None, spot: Spot, ends: Cluster) -> bool:
    return obstacle is not None and _blocks_all(obstacle, spot, ends, obstacle.give + SLACK)


def _blocks_all(part: Hull | Obstacle, spot: Spot, ends: Cluster, shrink: float) -> bool:
    """The shadow of a convex shape is convex, so it holds a box if it holds its corners."""
    a, b, c, d = ends.corners
    cut = part.cut
    return bool(cut(spot, a, shrink) and cut(spot, b, shrink) and cut(spot, c, shrink) and cut(spot, d, shrink))


class _Sweep:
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
            if nx * x + ny * y - hull.cluster.reach(nx, ny) >= reach - _GRAZE:
                return False
        spot = self._spot
        ends = self._ends
        for nx, ny, reach in hull.outline.slabs:
            here = nx * (spot[0] - x) + ny * (spot[1] - y)
            if abs(here) >= reach - _GRAZE:
                there = nx * (ends.centre[0] - x) + ny * (ends.centre[1] - y)
                if (there if here > 0 else -there) - ends.reach(nx, ny) >= reach - _GRAZE:
                    return False
        return True


def _outwards(spot: Spot, ends: Cluster) -> tuple[Spot, Spot]:
    """Away from the leftmost leg and from the rightmost. Other directions would give a true proof too, but seldom."""
    x, y = spot
    left, *others = [(px - x, py - y) for px, py in ends.corners]
    right = left
    for leg in others:
        if left[0] * leg[1] > left[1] * leg[0]:
            left = leg
        elif right[0] * leg[1] < right[1] * leg[0]:
            right = leg
    return (-left[1], left[0]), (right[1], -right[0])
