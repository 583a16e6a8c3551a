"""The same questions put to Shapely, by other methods than the engine's."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist

from hypothesis import strategies as st
from shapely import LineString, MultiPoint, Point, Polygon, unary_union
from shapely.ops import nearest_points

from afteraction.geometry.base import place

SIZES = [(32_000, 25_000), (50_000, 32_000), (50_000, 64_000), (30_000, 60_000)]

facings = st.sampled_from([0, 90_000]) | st.integers(0, 359_999)
bases = st.builds(place, st.tuples(*[st.integers(-80_000, 80_000)] * 2), st.sampled_from(SIZES), facings)


def scattered(rng, spread, count):
    """Up to `count` bases that do not touch, the first at the origin."""
    found = [place((0, 0), rng.choice(SIZES), rng.randrange(360_000))]
    for _ in range(count - 1):
        centre = rng.randint(-spread, spread), rng.randint(-spread, spread)
        base = place(centre, rng.choice(SIZES), rng.randrange(360_000))
        if not any(shape(base).intersects(shape(other)) for other in found):
            found.append(base)
    return found


def shape(base):
    return Polygon(base.corners)


def keep_out(mover, other):
    """Where the mover's centre would put it on `other`."""
    offsets = mover.at((0, 0)).corners
    return MultiPoint([(x - dx, y - dy) for x, y in other.corners for dx, dy in offsets]).convex_hull


def depth(one, other):
    if dist(one.centre, other.centre) > dist(one.centre, one.corners[0]) + dist(other.centre, other.corners[0]):
        return 0
    zone, centre = keep_out(one, other), Point(one.centre)
    return zone.exterior.distance(centre) if zone.contains(centre) else 0


def swept(mover, route):
    legs = pairwise([mover.centre, *route])
    return unary_union([MultiPoint([*mover.at(a).corners, *mover.at(b).corners]).convex_hull for a, b in legs])


def shortest(mover, target, solid):
    """Dijkstra over every corner of every obstacle, to the nearest free point that touches the target."""
    zones = [keep_out(mover, base) for base in solid]
    blocked = unary_union([zone.buffer(-1, join_style="mitre") for zone in zones])
    sides = [LineString(side).difference(blocked) for side in pairwise(keep_out(mover, target).exterior.coords)]
    goals = [piece for side in sides for piece in getattr(side, "geoms", [side]) if not piece.is_empty]
    blocked = blocked.buffer(-1, join_style="mitre")
    corners = {corner for zone in zones for corner in zone.exterior.coords}
    queue, seen = [(0, False, mover.centre)], set()
    while queue:
        travelled, arrived, here = heappop(queue)
        if arrived:
            return travelled
        if here not in seen:
            seen.add(here)
            ends = [(True, nearest_points(goal, Point(here))[0].coords[0]) for goal in goals]
            for arrives, there in ends + [(False, corner) for corner in corners - seen]:
                if not blocked.intersects(LineString([here, there])):
                    heappush(queue, (travelled + dist(here, there), arrives, there))
    return None
