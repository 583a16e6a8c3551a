"""The tape measure: edge to edge, in whole micrometres."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product
from math import isqrt, sqrt
from typing import TypeVar

from afteraction.geometry.base import GRAIN, Base, Point
from afteraction.geometry.outline import outline

T = TypeVar("T")
Spot = tuple[float, float]


def gap(a: Base, b: Base) -> int:
    """From nearest edge to nearest edge; 0 if they touch or overlap."""
    ax, ay, aux, auy, avx, avy = a
    bx, by, bux, buy, bvx, bvy = b
    if auy or avx or buy or bvx or not (aux and avy):
        return outline(a, b).distance(ax - bx, ay - by)
    # Both stand square to the table, as most do until they turn.
    across = abs(ax - bx) - abs(aux) - abs(bux)
    up = abs(ay - by) - abs(avy) - abs(bvy)
    if across > 0 and up > 0:
        return isqrt(across * across + up * up)
    return max(across, up, 0)


def overlap(a: Base, b: Base) -> int:
    """The least slide that would part them; 0 if they are apart."""
    return 0 if far_apart(a, b, 0) else max(0, int(outline(a, b).depth(a[0] - b[0], a[1] - b[1])))


def normal_to(base: Base) -> Spot:
    """The unit vector at right angles to its front edge, which must have some length."""
    size = sqrt(base.ux * base.ux + base.uy * base.uy)
    return -base.uy / size, base.ux / size


def reach_of(base: Base, nx: float, ny: float) -> float:
    """From its centre, along a unit vector."""
    return abs(nx * base.ux + ny * base.uy) + abs(nx * base.vx + ny * base.vy)


def within(distance: float, limit: int) -> bool:
    """The limit itself is within, on a turned table too."""
    return distance <= limit + GRAIN


def far_apart(a: Base, b: Base, limit: int) -> bool:
    """A quick test that is true only of bases that are not within `limit`."""
    ax, ay, aux, auy, avx, avy = a
    bx, by, bux, buy, bvx, bvy = b
    limit += GRAIN
    return (
        abs(ax - bx) > abs(aux) + abs(avx) + abs(bux) + abs(bvx) + limit
        or abs(ay - by) > abs(auy) + abs(avy) + abs(buy) + abs(bvy) + limit
    )


def not_far(a: Base, others: Iterable[Base], limit: int) -> list[int]:
    """The places in `others` of those that are not `far_apart` from a base. Most of planning's time goes here."""
    x, y, ux, uy, vx, vy = a
    across = abs(ux) + abs(vx) + limit + GRAIN
    up = abs(uy) + abs(vy) + limit + GRAIN
    places = []
    for index, b in enumerate(others):
        if abs(b[1] - y) - abs(b[3]) - abs(b[5]) <= up and abs(b[0] - x) - abs(b[2]) - abs(b[4]) <= across:
            places.append(index)
    return places


def in_range(a: Base, b: Base, limit: int) -> bool:
    return not far_apart(a, b, limit) and within(gap(a, b), limit)


def nearest_first(measured: Iterable[tuple[int, T]]) -> list[tuple[int, T]]:
    """Sort by distance. Distances that differ only by rounding keep the given order."""
    items = list(measured)
    if len(items) < 2:
        return items
    ranked = []
    floor = -1 - 2 * GRAIN
    for distance, index in sorted([(distance, index) for index, (distance, _) in enumerate(items)]):
        if distance > floor + 2 * GRAIN:
            floor = distance
        ranked.append((floor, index))
    return [items[index] for _, index in sorted(ranked)]


def length(points: Iterable[Point]) -> int:
    total = 0
    for (ax, ay), (bx, by) in pairwise(points):
        total += isqrt((bx - ax) ** 2 + (by - ay) ** 2)
    return total


def travel(start: Base, route: Sequence[Point], end: Base) -> int:
    """The length of a move: that of the corner that goes farthest, with any turn made on the last leg."""
    if start[2:] == end[2:]:
        return length([start.centre, *route])
    before = [start.centre, *route[:-1]]
    return length(before) + max(map(length, zip(start.at(before[-1]).corners, end.corners, strict=True)))


def shortened(start: Point, route: Sequence[Point], limit: int) -> tuple[Point, ...]:
    """As much of a route as `limit` allows."""
    kept: list[Point] = []
    for (ax, ay), (bx, by) in pairwise([start, *route]):
        if limit <= 0:
            break
        leg = length([(ax, ay), (bx, by)])
        share = 1 if leg <= limit else limit / leg
        kept.append((ax + round((bx - ax) * share), ay + round((by - ay) * share)))
        limit -= leg
    return tuple(kept)


def crosses(a: Spot, b: Spot, c: Spot, d: Spot) -> bool:
    """Whether the leg ab crosses the line cd. A point on the line counts to one side, so a bend there hides nothing."""

    def left(p: Spot, q: Spot, r: Spot) -> bool:
        return (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0])

    return left(c, d, a) != left(c, d, b) and left(a, b, c) != left(a, b, d)


def inside(point: Point, polygon: Sequence[Point]) -> bool:
    x, y = point
    odd = False
    for (ax, ay), (bx, by) in pairwise([*polygon, polygon[0]]):
        if (ay > y) != (by > y) and ((x - ax) * (by - ay) < (bx - ax) * (y - ay)) == (by > ay):
            odd = not odd
    return odd


def foot(x: float, y: float, start: Spot, end: Spot) -> Spot:
    """The point of a line segment that is nearest to (x, y)."""
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    along = (x - start[0]) * dx + (y - start[1]) * dy
    if along <= 0:
        return start
    squared = dx * dx + dy * dy
    return end if along >= squared else (start[0] + dx * along / squared, start[1] + dy * along / squared)


def tape(a: Base, b: Base) -> tuple[Point, Point]:
    """Where the tape lies between two bases; between parallel edges, in the middle."""

    def to_edges(one: Base, other: Base) -> list[tuple[Point, Point]]:
        edges = list(pairwise([*other.corners, other.corners[0]]))
        found = []
        for corner, edge in product(one.corners, edges):
            x, y = foot(*corner, *edge)
            found.append((corner, (round(x), round(y))))
        return found

    pairs = to_edges(a, b) + [(p, q) for q, p in to_edges(b, a)]
    least = min(map(length, pairs))
    best = [pair for pair in pairs if length(pair) <= least + 2 * GRAIN]
    (p1, q1), (p2, q2) = max(product(best, best), key=lambda two: length([two[0][0], two[1][0]]))
    return ((p1[0] + p2[0]) // 2, (p1[1] + p2[1]) // 2), ((q1[0] + q2[0]) // 2, (q1[1] + q2[1]) // 2)
