"""Lines of sight. Only buildings block them."""

from collections.abc import Sequence
from itertools import pairwise

from afteraction.geometry.base import Base, Point
from afteraction.geometry.measure import crosses, inside, tape
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain

_INSET = 50  # micrometres, so that a corner on a wall is clearly on its own side of it


def buildings(scenario: Scenario) -> list[Terrain]:
    return [piece for piece in scenario.terrain if piece.kind == "building"]


def holds(building: Terrain, team: Team) -> bool:
    return inside(team.base.centre, building.points)


def between(scenario: Scenario, one: Team, other: Team) -> list[Terrain]:
    """The buildings that hold one of the two and not the other."""
    return [building for building in buildings(scenario) if holds(building, one) != holds(building, other)]


def _inset(point: Point, base: Base) -> Point:
    dx = base.x - point[0]
    dy = base.y - point[1]
    size = max(abs(dx), abs(dy), _INSET)
    return point[0] + dx * _INSET // size, point[1] + dy * _INSET // size


def _eyes(base: Base, *more: Point) -> list[Point]:
    """The centre, the corners and the middle of each edge."""
    corners = base.corners
    middles = [((ax + bx) // 2, (ay + by) // 2) for (ax, ay), (bx, by) in pairwise([*corners, corners[0]])]
    return [base.centre, *(_inset(point, base) for point in (*more, *corners, *middles))]


def _any_clear(starts: Sequence[Point], ends: Sequence[Point], blocking: Sequence[Terrain]) -> bool:
    sides = [side for piece in blocking for side in pairwise([*piece.points, piece.points[0]])]

    def is_clear(start: Point, end: Point) -> bool:
        hidden = any(inside(start, piece.points) for piece in blocking)
        return not hidden and not any(crosses(start, end, *side) for side in sides)

    return any(is_clear(start, end) for start in starts for end in ends)


def sees(scenario: Scenario, one: Team, other: Team) -> bool:
    """Past the buildings that hold neither of them."""
    blocking = [piece for piece in buildings(scenario) if not (holds(piece, one) or holds(piece, other))]
    if not blocking or _any_clear([one.base.centre], [other.base.centre], blocking):
        return True
    near, far = tape(one.base, other.base)
    return _any_clear(_eyes(one.base, near), _eyes(other.base, far), blocking)


def sees_through_openings(scenario: Scenario, one: Team, other: Team) -> bool:
    """For shooting: a team in a building with openings sees, and is seen, from just outside each of them."""
    shut = [building for building in between(scenario, one, other) if building.openings is not None]
    if not shut:
        return sees(scenario, one, other)

    def eyes(team: Team) -> list[Point]:
        own = [building for building in shut if holds(building, team)]
        return [point for building in own for point in _outside_openings(building)] if own else _eyes(team.base)

    blocking = [
        piece for piece in buildings(scenario) if piece in shut or not (holds(piece, one) or holds(piece, other))
    ]
    return _any_clear(eyes(one), eyes(other), blocking)


def _outside_openings(building: Terrain) -> list[Point]:
    points = []
    for (ax, ay), (bx, by) in building.openings or ():
        size = max(abs(bx - ax), abs(by - ay))
        nx = (ay - by) * _INSET // size
        ny = (bx - ax) * _INSET // size
        along = [(ax + (bx - ax) * share // 10, ay + (by - ay) * share // 10) for share in (1, 5, 9)]
        points += [(x + sign * nx, y + sign * ny) for x, y in along for sign in (1, -1)]
    return [point for point in points if not inside(point, building.points)]
