"""A rectangle on the table, in whole micrometres."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

Point = tuple[int, int]

FULL_TURN = 360_000  # facings are thousandths of a degree

GRAIN = 5
"""Rounding two turned bases to whole micrometres can shift their distance by this much."""

_ONE = 10**24
_PI = 3_141592653589793238462643


class Base(NamedTuple):
    """A centre, half the front edge (`u`, to the right) and half the depth (`v`, forwards)."""

    x: int
    y: int
    ux: int
    uy: int
    vx: int
    vy: int

    @property
    def centre(self) -> Point:
        return self[:2]

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the front left."""
        x, y, ux, uy, vx, vy = self
        return (
            (x - ux + vx, y - uy + vy),
            (x + ux + vx, y + uy + vy),
            (x + ux - vx, y + uy - vy),
            (x - ux - vx, y - uy - vy),
        )

    def at(self, point: Point) -> "Base":
        return Base(point[0], point[1], self.ux, self.uy, self.vx, self.vy)


def place(centre: Point, size: Point, facing: int) -> Base:
    """A base of `size` (front, depth), turned clockwise from +y."""
    return Base(*centre, *halves((size[0], size[1]), facing))


@lru_cache(maxsize=4096)
def halves(size: Point, facing: int) -> tuple[int, int, int, int]:
    front, depth = size
    sin, cos = sin_cos(facing)

    def half(length: int, factor: int) -> int:
        return (length * factor + _ONE) // (2 * _ONE)

    return half(front, cos), half(front, -sin), half(depth, sin), half(depth, cos)


def strip(start: Point, end: Point, width: int = 0) -> Base:
    """The rectangle that covers a line of some width."""
    ux = (end[0] - start[0]) // 2
    uy = (end[1] - start[1]) // 2
    length = 2 * isqrt(ux * ux + uy * uy) or 1
    return Base(start[0] + ux, start[1] + uy, ux, uy, -uy * width // length, ux * width // length)


@lru_cache(maxsize=1024)
def sin_cos(facing: int) -> tuple[int, int]:
    """In fixed point, because the C library's last digit differs between machines and logs must not."""
    angle = facing % FULL_TURN * 2 * _PI // FULL_TURN
    sums = [0, 0, 0, 0]
    term = _ONE
    power = 0
    while term:
        sums[power % 4] += term
        power += 1
        term = term * angle // (_ONE * power)
    return sums[1] - sums[3], sums[0] - sums[2]
