"""A list of things on the table, halved again and again, with a tight box round each part."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from math import sqrt
from operator import itemgetter

from afteraction.geometry.measure import Spot
from afteraction.geometry.obstacle import Segment, span

SLACK = 0.001
"""Micrometres. A box is this much too large, which is far more than floats lose anywhere on the largest table."""

_FEW = 8
_Row = tuple[float, float, float, float, int]  # the ends of a segment, and its number


class Cluster:
    """The things from `first` up to `stop`, each given by its points.

    The edges of a polygon come in order, so a cluster of them is a stretch of its outline, and the box lies along that.
    """

    def __init__(self, things: Sequence[Sequence[Spot]], walked: Sequence[float], first: int, stop: int) -> None:
        self.first = first
        self.stop = stop
        self._things = things
        self._walked = walked
        self._halves: tuple[Cluster, ...] | None = None
        points = self.points
        size = span(points[0], points[-1])
        ax = (points[-1][0] - points[0][0]) / size if size > SLACK else 1.0
        ay = (points[-1][1] - points[0][1]) / size if size > SLACK else 0.0
        along, self.half_length = _middle_and_half([ax * x + ay * y for x, y in points])
        across, self.half_width = _middle_and_half([ax * y - ay * x for x, y in points])
        self.axis = ax, ay
        self.centre = ax * along - ay * across, ay * along + ax * across
        self.radius = span((0, 0), (self.half_length, self.half_width))
        self.corners = [self._at(*signs) for signs in ((-1, -1), (1, 1), (-1, 1), (1, -1))]

    @classmethod
    def of(cls, things: Sequence[Sequence[Spot]]) -> "Cluster":
        steps = [span(one[0], other[0]) + 1 for one, other in pairwise(things)]
        return cls(things, list(accumulate(steps, initial=0.0)), 0, len(things))

    @classmethod
    def of_scattered(cls, segments: Sequence[Segment]) -> tuple["Cluster", list[int]]:
        """For segments in no useful order. A member is a place in the list of their numbers that comes with it."""
        rows = _in_halves([(*start, *end, number) for number, (start, end) in enumerate(segments)])
        numbers = [row[4] for row in rows]
        return cls.of([segments[number] for number in numbers]), numbers

    @property
    def members(self) -> range:
        return range(self.first, self.stop)

    @property
    def points(self) -> list[Spot]:
        return list(chain.from_iterable(self._things[self.first : self.stop]))

    @property
    def halves(self) -> tuple["Cluster", ...]:
        """Empty if the things are few. The cut is halfway along the walk through them, often in a long step."""
        if self._halves is None:
            self._halves = ()
            if self.stop - self.first > _FEW:
                halfway = (self._walked[self.first] + self._walked[self.stop - 1]) / 2
                cut = bisect_left(self._walked, halfway, self.first + 1, self.stop - 1)
                self._halves = (
                    Cluster(self._things, self._walked, self.first, cut),
                    Cluster(self._things, self._walked, cut, self.stop),
                )
        return self._halves

    def singles(self) -> list["Cluster"]:
        return [Cluster(self._things, self._walked, place, place + 1) for place in self.members]

    def distance(self, spot: Spot) -> float:
        """To the box; 0 inside it."""
        ax, ay = self.axis
        x = spot[0] - self.centre[0]
        y = spot[1] - self.centre[1]
        along = abs(ax * x + ay * y) - self.half_length
        across = abs(ax * y - ay * x) - self.half_width
        return sqrt((along * along if along > 0 else 0) + (across * across if across > 0 else 0))

    def reach(self, nx: float, ny: float) -> float:
        """How far the box reaches from its centre along a vector, times the vector's length."""
        ax, ay = self.axis
        return abs(nx * ax + ny * ay) * self.half_length + abs(ny * ax - nx * ay) * self.half_width

    def _at(self, forwards: int, left: int) -> Spot:
        ax, ay = self.axis
        along = forwards * self.half_length
        across = left * self.half_width
        return self.centre[0] + ax * along - ay * across, self.centre[1] + ay * along + ax * across


def widest(normals: Sequence[Spot]) -> tuple[Spot, ...]:
    """The two between which lie all the others; none if they may spread over a half turn."""
    x = normals[0][0] + normals[-1][0]
    y = normals[0][1] + normals[-1][1]
    slopes = []
    for nx, ny in normals:
        along = x * nx + y * ny
        if along < SLACK:
            return ()
        slopes.append((x * ny - y * nx) / along)
    return normals[slopes.index(min(slopes))], normals[slopes.index(max(slopes))]


def _in_halves(rows: list[_Row]) -> list[_Row]:
    """Parted in the middle of the coordinate that varies most, and then each part likewise."""
    if len(rows) <= _FEW // 2:
        return rows
    *coordinates, _ = zip(*rows, strict=True)
    spreads = [max(values) - min(values) for values in coordinates]
    key = itemgetter(spreads.index(max(spreads)))
    rows = sorted(rows, key=key)
    half = bisect_left(rows, (key(rows[0]) + key(rows[-1])) / 2, key=key) or len(rows) // 2
    return _in_halves(rows[:half]) + _in_halves(rows[half:])


def _middle_and_half(values: Sequence[float]) -> tuple[float, float]:
    low = min(values)
    high = max(values)
    return (low + high) / 2, (high - low) / 2 + SLACK
