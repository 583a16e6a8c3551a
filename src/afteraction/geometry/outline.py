"""Where the centre of one base cannot be if it is to stay off another: their Minkowski sum."""

from functools import cmp_to_key, lru_cache
from math import isqrt, sqrt

from afteraction.geometry.base import Base, Point


class Slabs:
    """A convex polygon that is symmetric about the origin, as the strips that lie between its parallel edges.

    Floats here use only + - * / and sqrt, which give the same bits on every machine.
    """

    __slots__ = ("slabs",)

    def __init__(self, slabs: list[tuple[float, float, float]]) -> None:
        self.slabs = slabs  # a unit normal, with the edge's distance from the origin

    def depth(self, x: float, y: float) -> float:
        """How far inside a point lies; not positive outside."""
        return min([reach - abs(nx * x + ny * y) for nx, ny, reach in self.slabs])

    def cut(self, x: float, y: float, dx: float, dy: float, shrink: float) -> tuple[float, float] | None:
        """The part of the leg (x, y) + t (dx, dy), 0 <= t <= 1, that is more than `shrink` inside."""
        enter = 0.0
        leave = 1.0
        for nx, ny, reach in self.slabs:
            reach -= shrink
            offset = nx * x + ny * y
            speed = nx * dx + ny * dy
            if speed < 0:
                offset = -offset
                speed = -speed
            if offset >= reach or offset + speed <= -reach or reach <= 0:
                return None
            if speed:
                first = (-reach - offset) / speed
                last = (reach - offset) / speed
                if first > enter:
                    enter = first
                if last < leave:
                    leave = last
                if enter >= leave:
                    return None
        return enter, leave


class Outline(Slabs):
    """The convex polygon about the origin that some half-vectors span."""

    __slots__ = ("corners", "edges", "half_height", "half_width", "normals")

    def __init__(self, halves: tuple[Point, ...]) -> None:
        spans = _by_angle(halves)
        x = -sum(dx for dx, _ in spans)
        y = -sum(dy for _, dy in spans)
        self.half_width = sum(abs(dx) for dx, _ in spans)
        self.half_height = -y
        self.corners: list[Point] = []
        self.edges: list[tuple[int, int, int, int, int]] = []  # anticlockwise: corner, vector, squared length
        self.normals: list[tuple[float, float, float]] = []  # outward, with the edge's distance from the origin
        for dx, dy in [(2 * dx, 2 * dy) for dx, dy in spans] + [(-2 * dx, -2 * dy) for dx, dy in spans]:
            squared = dx * dx + dy * dy
            length = sqrt(squared)
            self.corners.append((x, y))
            self.edges.append((x, y, dx, dy, squared))
            self.normals.append((dy / length, -dx / length, (x * dy - y * dx) / length))
            x += dx
            y += dy
        super().__init__(self.normals[: len(spans)])

    def distance(self, x: int, y: int) -> int:
        """From a point to the polygon, in exact integer arithmetic, rounded down; 0 inside."""
        best = -1
        for px, py, dx, dy, squared in self.edges:
            ox = x - px
            oy = y - py
            outside = ox * dy - oy * dx
            if outside > 0:
                along = ox * dx + oy * dy
                if 0 <= along <= squared:
                    return isqrt(outside * outside // squared)
                if along > 0:
                    ox -= dx
                    oy -= dy
                to_corner = ox * ox + oy * oy
                if best < 0 or to_corner < best:
                    best = to_corner
        return isqrt(best) if best > 0 else 0


def _by_angle(halves: tuple[Point, ...]) -> list[Point]:
    upward = [(dx, dy) if (dy, dx) > (0, 0) else (-dx, -dy) for dx, dy in halves if dx or dy]
    spans: list[Point] = []
    for dx, dy in sorted(upward, key=cmp_to_key(_turn)):
        if spans and not _turn(spans[-1], (dx, dy)):
            spans[-1] = (spans[-1][0] + dx, spans[-1][1] + dy)
        else:
            spans.append((dx, dy))
    return spans


def _turn(a: Point, b: Point) -> int:
    return a[1] * b[0] - a[0] * b[1]


@lru_cache(maxsize=8192)
def _of_shapes(a: tuple[int, ...], b: tuple[int, ...]) -> Outline:
    return Outline(((a[0], a[1]), (a[2], a[3]), (b[0], b[1]), (b[2], b[3])))


def outline(a: Base, b: Base) -> Outline:
    return _of_shapes(a[2:], b[2:])
