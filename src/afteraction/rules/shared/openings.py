"""Doors and windows, and the blank wall between them."""

from functools import lru_cache
from itertools import pairwise

from afteraction.engine.rule import Rule
from afteraction.geometry.base import Base, Point, strip
from afteraction.geometry.measure import foot, in_range, inside, length
from afteraction.model.language import mark
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain

OPENINGS = Rule(
    "charge.openings",
    "unconfirmed",
    mark(
        "From revision 2. Where a building lists its openings, infantry and guns pass its outline, or make contact "
        "across it, only at one of them, in any move."
    ),
    mark("That it is the centre of a base which must pass through the opening, however narrow that is, is a reading."),
    name=mark("Doors and windows"),
)

_ON_THE_LINE = 10
"""Micrometres by which rounding may have moved an opening off its side."""

Side = tuple[Point, Point]


def shut_buildings(scenario: Scenario, team: Team) -> list[Terrain]:
    """Those whose blank walls stop this team."""
    if not scenario.options.openings or team.is_vehicle:
        return []
    return [piece for piece in scenario.terrain if piece.openings is not None]


def parted_by_a_blank_wall(scenario: Scenario, team: Team, base: Base, other: Base) -> bool:
    """Whether a wall stands between `other` and the team at `base`, which touches none of its openings."""
    for building in shut_buildings(scenario, team):
        across = inside(base.centre, building.points) != inside(other.centre, building.points)
        if across and not any(in_range(base, door, scenario.options.tolerance) for door in building.doors):
            return True
    return False


def lies_on(opening: Side, side: Side) -> bool:
    feet = [foot(*end, *side) for end in opening]
    return all(length([end, (round(x), round(y))]) <= _ON_THE_LINE for end, (x, y) in zip(opening, feet, strict=True))


@lru_cache(maxsize=256)
def blank_walls(building: Terrain, mover: Base | None = None, thicker_by: int = 0) -> tuple[Base, ...]:
    """The outline less its openings. For a `mover`, each opening is widened so that its centre may pass anywhere."""
    walls = []
    for side in pairwise([*building.points, building.points[0]]):
        for start, end in _blank_stretches(building, side, mover):
            walls.append(strip(start, end, building.width + thicker_by))
    return tuple(wall for wall in walls if wall.ux or wall.uy)


def _blank_stretches(building: Terrain, side: Side, mover: Base | None) -> list[Side]:
    (ax, ay), (bx, by) = side
    whole = length(side)
    if not whole:
        return []
    dx = bx - ax
    dy = by - ay
    half_base = (abs(dx * mover.ux + dy * mover.uy) + abs(dx * mover.vx + dy * mover.vy)) // whole if mover else 0
    gaps = []
    for opening in building.openings or ():
        if lies_on(opening, side):
            near, far = sorted(length([side[0], end]) for end in opening)
            gaps.append((near - half_base, far + half_base))

    def along(distance: int) -> Point:
        return ax + dx * distance // whole, ay + dy * distance // whole

    stretches = []
    reached = 0
    for near, far in [*sorted(gaps), (whole, whole)]:
        if near > reached:
            stretches.append((along(reached), along(near)))
        reached = max(reached, far)
    return stretches
