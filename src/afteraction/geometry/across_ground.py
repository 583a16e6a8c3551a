"""Bases that face each other over a strip of ground, whose depth differs from place to place."""

from collections.abc import Sequence
from itertools import groupby
from math import ceil

from afteraction.geometry.across import normal_of
from afteraction.geometry.base import GRAIN, Base, Point
from afteraction.geometry.measure import Spot, gap, in_range, inside, not_far, overlap
from afteraction.geometry.obstacle import Obstacle, Segment, part, span
from afteraction.geometry.outline import outline

# An outline may have thousands of edges, so only so many are tried: those touched, and those to plan a route to.
_EDGES_TOUCHED = 3
_EDGES_PLANNED = 16
_STRIDE = 3_000  # micrometres between the places that are tried along an edge


class Crossing:
    """For one base, and another that it would face from no farther than `limit`."""

    def __init__(self, mover: Base, other: Base, polygon: Sequence[Point], edges: Sequence[Base], limit: int) -> None:
        self._mover = mover
        self._other = other
        self._polygon = polygon
        self._limit = limit
        size = 2 * sum(map(abs, mover[2:]))
        self._farthest_slide = limit + 2 * size
        # Once just clear of the ground, the mover can overlap only what stands beside that ground.
        beside_it = bool(not_far(other, edges, size))
        self._edges = [edges[index] for index in not_far(other, edges, limit + 2 * size)] if beside_it else []

    def holds(self, tolerance: int) -> bool:
        """Whether the mover touches the ground and, slid straight over it until just clear, would overlap the other."""
        near = [self._edges[index] for index in not_far(self._mover, self._edges, tolerance)]
        touched = [edge for edge in near if in_range(self._mover, edge, tolerance)]
        touched.sort(key=lambda edge: gap(self._mover, edge))
        return any(self._faces_over(self._mover, edge, tolerance) for edge in touched[:_EDGES_TOUCHED])

    def places(self) -> list[Segment]:
        """Where the mover's centre may stand for that."""
        lanes = [(edge, lane) for edge in self._edges if (lane := self._lane(edge))]
        places = []
        for edge, lane in lanes[:: ceil(len(lanes) / _EDGES_PLANNED) or 1]:
            steps = ceil(span(*lane) / _STRIDE) or 1
            spots = [part(lane, step / steps, 1)[0] for step in range(steps + 1)]
            for good, run in groupby(spots, lambda spot: self._faces_from(spot, edge)):  # noqa: B023 - used at once
                if good:
                    stretch = list(run)
                    places.append((stretch[0], stretch[-1]))
        return places

    def _lane(self, edge: Base) -> Segment | None:
        """Where the mover could touch this edge from the far side, with the other straight ahead."""
        nx, ny, reach = normal_of(self._mover, edge)
        if nx * (self._other.x - edge.x) + ny * (self._other.y - edge.y) > 0:
            nx = -nx
            ny = -ny
        target = Obstacle(self._other.x, self._other.y, outline(self._mover, self._other))
        shadow = [nx * y - ny * x for (x, y), _ in target.sides()]
        for side in Obstacle(edge.x, edge.y, outline(self._mover, edge)).sides():
            if min(nx * (x - edge.x) + ny * (y - edge.y) for x, y in side) < reach - GRAIN:
                continue
            start, end = (nx * y - ny * x for x, y in side)
            if start != end:
                low, high = sorted((bound - start) / (end - start) for bound in (min(shadow), max(shadow)))
                if low < 1 and high > 0:
                    return part(side, max(low, 0), min(high, 1))
        return None

    def _faces_from(self, spot: Spot, edge: Base) -> bool:
        there = self._mover.at((round(spot[0]), round(spot[1])))
        if gap(there, self._other) > self._limit or inside(there.centre, self._polygon):
            return False
        return self._faces_over(there, edge, 0)

    def _faces_over(self, mover: Base, edge: Base, tolerance: int) -> bool:
        nx, ny, reach = normal_of(mover, edge)
        height = nx * (mover.x - edge.x) + ny * (mover.y - edge.y)
        if abs(height) < reach - tolerance - 2 * GRAIN:
            return False
        slide = -self._farthest_slide if height > 0 else self._farthest_slide
        clear = self._just_clear(mover, (mover.centre, (mover.x + nx * slide, mover.y + ny * slide)))
        return clear is not None and overlap(mover.at(clear), self._other) > 4 * GRAIN

    def _just_clear(self, mover: Base, way: Segment) -> Point | None:
        (ax, ay), (bx, by) = way
        across = abs(mover.ux) + abs(mover.vx) + int(abs(bx - ax)) // 2
        along = abs(mover.uy) + abs(mover.vy) + int(abs(by - ay)) // 2
        swept = Base(int(ax + bx) // 2, int(ay + by) // 2, across, 0, 0, along)
        edges = [self._edges[index] for index in not_far(swept, self._edges, GRAIN)]
        cuts = [Obstacle(edge.x, edge.y, outline(mover, edge)).cut(*way, GRAIN) for edge in edges]
        over_an_edge = sorted(cut for cut in cuts if cut)
        if not over_an_edge:
            return None
        reached = over_an_edge[0][1]
        for enter, leave in over_an_edge:
            if enter > reached and not inside(_at(way, reached), self._polygon):
                break
            reached = max(reached, leave)
        clear = _at(way, reached)
        return None if reached >= 1 or inside(clear, self._polygon) else clear


def _at(way: Segment, share: float) -> Point:
    x, y = part(way, share, share)[0]
    return round(x), round(y)
