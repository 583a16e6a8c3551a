"""Teams and platoons."""

from typing import Annotated, Literal

from msgspec import Meta

from afteraction.geometry.base import Base
from afteraction.model.limits import Facing, Length, Name
from afteraction.model.record import Record

Kind = Literal["infantry", "gun", "man-packed", "tank", "transport"]
Status = Literal["active", "bogged", "bailed", "wrecked", "removed"]
Skill = Literal["conscript", "trained", "veteran"]
Motivation = Literal["reluctant", "confident", "fearless"]
Rating = Annotated[int, Meta(ge=0, le=30)]
Score = Annotated[int, Meta(ge=1, le=6)]
Side = Annotated[int, Meta(ge=5_000, le=500_000)]

SKILL: dict[Skill, int] = {"conscript": 5, "trained": 4, "veteran": 3}
MOTIVATION: dict[Motivation, int] = {"reluctant": 5, "confident": 4, "fearless": 3}


class Armour(Record, frozen=True):
    front: Rating
    side: Rating
    top: Rating


class Weapon(Record, frozen=True):
    name: Name
    rof: Rating
    anti_tank: Rating
    firepower: Score


class Platoon(Record, frozen=True):
    id: Name
    side: Name
    skill: Skill
    motivation: Motivation
    pinned: bool = False


class Team(Record, frozen=True):
    """One base or vehicle as it now stands. `marker` is set if this turn's shooting destroyed it."""

    id: Name
    platoon: Name
    kind: Kind
    size: tuple[Side, Side]
    base: Base
    facing: Facing = 0
    status: Status = "active"
    marker: bool = False
    armour: Armour | None = None
    tank_assault: Rating = 2
    weapons: tuple[Weapon, ...] = ()
    mortar: bool = False
    move: Length | None = None
    shot_at: Name | None = None

    @property
    def living(self) -> bool:
        return self.status != "removed" and self.status != "wrecked"

    @property
    def working(self) -> bool:
        return self.status == "active"

    @property
    def is_gun(self) -> bool:
        return self.kind == "gun" or self.kind == "man-packed"

    @property
    def is_vehicle(self) -> bool:
        return self.kind == "tank" or self.kind == "transport"

    @property
    def on_foot(self) -> bool:
        return self.kind == "infantry" or self.kind == "man-packed"

    @property
    def remains(self) -> Status:
        """What Destroying it leaves."""
        return "wrecked" if self.armour else "removed"
