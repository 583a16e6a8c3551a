"""Getting one base clear of some others."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import sqrt

from afteraction.geometry.base import GRAIN, Base, Point, place
from afteraction.geometry.measure import far_apart, foot, gap, in_range, length, within
from afteraction.geometry.obstacle import Obstacle, Segment, near, span, uncovered
from afteraction.geometry.outline import Outline
from afteraction.geometry.planner import Planner
from afteraction.geometry.search import Route

_UNIT = 1_000_000
_TAN_HALF_STEP = 0.0655435  # a circle is taken as the 48-gon round it, which is at most 0.22% larger
_BEARINGS = [place((0, 0), (0, 2 * _UNIT), step * 7_500)[4:] for step in range(24)]
_SWERVES = [_BEARINGS[0], *((sign * sin, cos) for (sin, cos), sign in product(_BEARINGS[3:13:3], (1, -1)))]


def escape(mover: Base, planner: Planner, move: int, threats: Sequence[Base], clearance: int) -> Route | None:
    """A route of at most `move` that ends more than `clearance` from every threat."""
    threats = [threat for threat in threats if not far_apart(mover, threat, clearance + move)]
    if any(within(gap(mover, threat) + move, clearance) for threat in threats):
        return None

    def is_safe(point: Point) -> bool:
        there = mover.at(point)
        return not any(in_range(there, threat, clearance) for threat in threats)

    for point in _straight_back(mover, move, [threat for threat in threats if in_range(mover, threat, clearance)]):
        if planner.is_free(point) and planner.is_clear(point) and is_safe(point):
            return (point,)
    # The nearest safe place lies on the edge of a threat's zone, or beside whatever covers that edge.
    zones = [_zone(mover, threat, clearance + 6 * GRAIN) for threat in threats]
    edges = chain.from_iterable(obstacle.sides() for obstacle in zones + planner.to_stop_beside)
    goals: list[Segment] = []
    for edge in _exposed(edges, zones, planner):
        goals += uncovered(edge, zones)
    route = planner.route(goals)
    return route if route and is_safe(route[-1]) and within(length([mover.centre, *route]), move) else None


def _exposed(edges: Iterable[Segment], zones: Sequence[Obstacle], planner: Planner) -> Iterator[Segment]:
    """In a crowd nearly every edge is out of reach or deep in one zone, most often the zone that hid the last."""
    cover: Obstacle | None = None
    for a, b in edges:
        if span(planner.start, foot(*planner.start, a, b)) > planner.limit + GRAIN:
            continue
        if cover and cover.cut(a, b, 2 * GRAIN) == (0, 1):
            continue
        if hiding := next((zone for zone in near(zones, a, b) if zone.cut(a, b, 2 * GRAIN) == (0, 1)), None):
            cover = hiding
        else:
            yield a, b


def _straight_back(mover: Base, move: int, threats: Sequence[Base]) -> Iterator[Point]:
    dx = sum(mover.x - threat.x for threat in threats)
    dy = sum(mover.y - threat.y for threat in threats)
    size = sqrt(dx * dx + dy * dy) * _UNIT
    if size:
        for sin, cos in _SWERVES:
            for share in (move / size, 0.8 * move / size):
                yield mover.x + int((dx * cos + dy * sin) * share), mover.y + int((dy * cos - dx * sin) * share)


def _zone(mover: Base, threat: Base, clearance: int) -> Obstacle:
    scale = clearance * _TAN_HALF_STEP / _UNIT / sqrt(threat.ux * threat.ux + threat.uy * threat.uy)
    dx = threat.ux * scale
    dy = threat.uy * scale
    circle = [(round(dx * cos + dy * sin), round(dy * cos - dx * sin)) for sin, cos in _BEARINGS]
    halves = [(mover.ux, mover.uy), (mover.vx, mover.vy), (threat.ux, threat.uy), (threat.vx, threat.vy)]
    return Obstacle(threat.x, threat.y, Outline((*halves, *circle)))
