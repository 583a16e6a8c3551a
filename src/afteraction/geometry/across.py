"""Bases that face each other over a wall."""

from collections.abc import Callable

from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import gap, in_range, normal_to, overlap, reach_of
from afteraction.geometry.obstacle import Obstacle, Segment, part
from afteraction.geometry.outline import outline


def normal_of(mover: Base, wall: Base) -> tuple[float, float, float]:
    """The wall's unit normal, and how far from its centre line the centre of a touching base is."""
    nx, ny = normal_to(wall)
    reach = reach_of(mover, nx, ny) + abs(nx * wall.vx + ny * wall.vy)
    return nx, ny, reach


def faces_across(mover: Base, wall: Base, other: Base, tolerance: int) -> bool:
    """Whether `mover` touches one side of the wall and, slid over it until just clear, would overlap `other`."""
    if not in_range(mover, wall, tolerance):
        return False
    nx, ny, reach = normal_of(mover, wall)
    height = nx * (mover.x - wall.x) + ny * (mover.y - wall.y)
    if abs(height) < reach - tolerance - 2 * GRAIN:
        return False
    slide = -height - reach if height > 0 else reach - height
    return overlap(mover.at((round(mover.x + nx * slide), round(mover.y + ny * slide))), other) > GRAIN


def places_across(mover: Base, wall: Base, other: Base, limit: int) -> list[Segment]:
    """Where the mover's centre may stand to face `other` across the wall, and be within `limit` of it."""
    nx, ny, reach = normal_of(mover, wall)
    target = Obstacle(other.x, other.y, outline(mover, other))
    places = []
    for side in Obstacle(wall.x, wall.y, outline(mover, wall)).sides():
        heights = [nx * (x - wall.x) + ny * (y - wall.y) for x, y in side]
        if min(heights) < reach - GRAIN and max(heights) > GRAIN - reach:
            continue
        a, b = [(x - 2 * nx * height, y - 2 * ny * height) for (x, y), height in zip(side, heights, strict=True)]
        cut = target.cut(a, b, 4 * GRAIN)
        if cut and (place := _in_range(mover, part(side, *cut), other, limit)):
            places.append(place)
    return places


def _in_range(mover: Base, segment: Segment, other: Base, limit: int) -> Segment | None:
    def distance(share: float) -> int:
        x, y = part(segment, share, share)[0]
        return gap(mover.at((round(x), round(y))), other)

    if distance(0) <= limit and distance(1) <= limit:
        return segment
    # The distance is convex along the segment, so what is in range is one stretch about its lowest point.
    low = 0.0
    high = 1.0
    for _ in range(30):
        third = (high - low) / 3
        if distance(low + third) < distance(high - third):
            high -= third
        else:
            low += third
    if distance(low) > limit:
        return None

    def is_in_range(share: float) -> bool:
        return distance(share) <= limit

    return part(segment, last_true(is_in_range, low, 0.0), last_true(is_in_range, low, 1.0))


def last_true(holds: Callable[[float], bool], good: float, bad: float) -> float:
    """Bisect for the edge between a value that holds and one that may not."""
    for _ in range(20):
        middle = (good + bad) / 2
        if holds(middle):
            good = middle
        else:
            bad = middle
    return good
