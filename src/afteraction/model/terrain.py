"""Walls, buildings and impassable ground."""

from itertools import pairwise
from typing import Literal

from afteraction.geometry.base import Base, strip
from afteraction.model.cached import cached
from afteraction.model.limits import Length, Position, Text
from afteraction.model.record import Record
from afteraction.model.teams import Team

TerrainKind = Literal["wall", "building", "impassable"]


class Terrain(Record, frozen=True, dict=True):
    """A wall is a line through its points; the other kinds are polygons."""

    kind: TerrainKind
    points: tuple[Position, ...]
    width: Length = 0
    name: Text = ""

    @cached
    def edges(self) -> tuple[Base, ...]:
        points = self.points if self.kind == "wall" else (*self.points, self.points[0])
        strips = (strip(start, end, self.width) for start, end in pairwise(points))
        return tuple(edge for edge in strips if edge.ux or edge.uy)

    @property
    def walled(self) -> bool:
        return self.kind == "wall" or self.kind == "building"

    def admits(self, team: Team) -> bool:
        return team.on_foot if self.kind == "building" else self.kind != "impassable"
