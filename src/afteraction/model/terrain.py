"""Walls, buildings, and ground that is slow, difficult or impassable."""

from itertools import pairwise
from typing import Literal

from afteraction.geometry.base import Base, strip
from afteraction.model.cached import cached
from afteraction.model.limits import Length, Position, Text
from afteraction.model.options import Options
from afteraction.model.record import Record
from afteraction.model.teams import Team

TerrainKind = Literal["wall", "building", "impassable", "difficult", "very-difficult", "slow"]


class Terrain(Record, frozen=True, dict=True, gc=True):
    """A wall is a line through its points; the other kinds are polygons.

    `openings` are a building's doors and windows, each by its two ends. If they are not given, it is open all round.
    """

    kind: TerrainKind
    points: tuple[Position, ...]
    width: Length = 0
    name: Text = ""
    openings: tuple[tuple[Position, Position], ...] | None = None

    @cached
    def edges(self) -> tuple[Base, ...]:
        points = self.points if self.kind == "wall" else (*self.points, self.points[0])
        strips = (strip(start, end, self.width) for start, end in pairwise(points))
        return tuple(edge for edge in strips if edge.ux or edge.uy)

    @cached
    def doors(self) -> tuple[Base, ...]:
        """Where a team on foot can fight across it."""
        return self.edges if self.openings is None else tuple(strip(*ends, self.width) for ends in self.openings)

    @property
    def rough(self) -> bool:
        return self.kind == "slow" or self.bogs

    @property
    def bogs(self) -> bool:
        return self.kind == "difficult" or self.kind == "very-difficult"

    @property
    def walled(self) -> bool:
        return self.kind == "wall" or self.kind == "building"

    def admits(self, team: Team, options: Options) -> bool:
        if self.kind == "building":
            return team.on_foot
        if self.kind == "very-difficult" and options.slow_going:
            return team.mobility not in ("jeep", "wheeled", "slow-wheeled")
        return self.kind != "impassable"
