"""Other things on the table, as the centre of one sliding base meets them."""

from collections.abc import Iterable
from math import sqrt

from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import Spot
from afteraction.geometry.outline import Outline, outline

Segment = tuple[Spot, Spot]

ROUNDING = GRAIN + 3
"""A planned leg may cut this deep, so that a base fits a gap of exactly its size on a turned table."""


class Obstacle:
    """An outline in its place. `give` is how deep a leg may cut into it and still count as passing by."""

    __slots__ = ("bottom", "give", "left", "outline", "right", "top", "x", "y")

    def __init__(self, x: int, y: int, shape: Outline, give: float = ROUNDING) -> None:
        self.x = x
        self.y = y
        self.outline = shape
        self.give = give
        self.left = x - shape.half_width
        self.right = x + shape.half_width
        self.bottom = y - shape.half_height
        self.top = y + shape.half_height

    @classmethod
    def facing(cls, mover: Base, other: Base, forgiven: float = float("inf")) -> "Obstacle":
        """An overlap that the mover starts with, up to `forgiven`, may last but not deepen."""
        self = cls(other[0], other[1], outline(mover, other))
        x = mover[0]
        y = mover[1]
        if self.left < x < self.right and self.bottom < y < self.top:
            depth = self.outline.depth(x - self.x, y - self.y)
            if ROUNDING - 1 < depth <= forgiven + 2 * ROUNDING:
                self.give = depth + 1
        return self

    def cut(self, a: Spot, b: Spot, shrink: float) -> tuple[float, float] | None:
        return self.outline.cut(a[0] - self.x, a[1] - self.y, b[0] - a[0], b[1] - a[1], shrink)

    def sides(self) -> list[Segment]:
        x, y = self.x, self.y
        return [((x + px, y + py), (x + px + dx, y + py + dy)) for px, py, dx, dy, _ in self.outline.edges]

    def tangents(self, x: float, y: float) -> list[tuple[int, Spot]]:
        """The corners that a route from (x, y) could bend round, each with its number in the outline."""
        x -= self.x
        y -= self.y
        margin = self.give + 1
        normals = self.outline.normals
        found: list[tuple[int, Spot]] = []
        nx, ny, reach = normals[-1]
        before = nx * x + ny * y - reach
        for number, (nx, ny, reach) in enumerate(normals):
            after = nx * x + ny * y - reach
            if not ((before > margin and after > margin) or (before < -margin and after < -margin)):
                px, py = self.outline.corners[number]
                found.append((number, (self.x + px, self.y + py)))
            before = after
        return found


def near(obstacles: Iterable[Obstacle], a: Spot, b: Spot) -> list[Obstacle]:
    """Those whose bounding box meets that of the leg."""
    left, right = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
    bottom, top = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
    return [o for o in obstacles if o.left < right and left < o.right and o.bottom < top and bottom < o.top]


def part(segment: Segment, start: float, end: float) -> Segment:
    (ax, ay), (bx, by) = segment
    return (ax + (bx - ax) * start, ay + (by - ay) * start), (ax + (bx - ax) * end, ay + (by - ay) * end)


def span(a: Spot, b: Spot) -> float:
    dx = b[0] - a[0]
    dy = b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def uncovered(segment: Segment, obstacles: Iterable[Obstacle]) -> list[Segment]:
    """The parts of a segment where the base could stand."""
    a, b = segment
    covered = []
    close = near(obstacles, a, b)
    for obstacle in close:
        inherited = obstacle.give - 0.5 if obstacle.give > ROUNDING else 0
        if obstacle.cut(a, b, inherited or GRAIN) and (cut := obstacle.cut(a, b, inherited)):
            covered.append(cut)
    if not covered:
        return [segment]
    free = []
    reached = 0.0
    snug = GRAIN / (span(a, b) or 1)
    for enter, leave in sorted(covered):
        if enter > 0 and enter > reached - snug:
            free.append(part(segment, min(reached, enter), enter))
        reached = max(reached, leave)
    if reached < 1:
        free.append(part(segment, reached, 1))
    # An end that only just touches what covers the rest is a place too: bases in a line meet so, corner to corner.
    for end, hidden in ((a, min(covered)[0] <= 0), (b, reached >= 1)):
        if hidden and not any(obstacle.cut(end, end, GRAIN) for obstacle in close):
            free.append((end, end))
    return free
