"""The scenario file as people write it: the game's units, degrees, and bases in millimetres."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from afteraction.model import limits
from afteraction.model.limits import Name, Text
from afteraction.model.options import FailedFirepower, HitReach, RuleSet, UndoDice
from afteraction.model.phases import StartPhase
from afteraction.model.scenario import Round
from afteraction.model.teams import Armour, Kind, Motivation, Rating, Skill, Weapon
from afteraction.model.terrain import TerrainKind
from afteraction.model.units import Units

Distance = Annotated[float, Meta(ge=0, le=1_000, description="In the game's units")]
Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]
At = tuple[Coordinate, Coordinate]
Millimetres = Annotated[float, Meta(ge=5, le=500)]
BaseName = Literal["small", "medium", "large"]
FileStatus = Literal["active", "bogged", "bailed", "destroyed", "wrecked", "removed"]

MOST_TOLERANCE = 20  # mm
BASES: dict[BaseName, tuple[int, int]] = {"small": (32, 25), "medium": (50, 32), "large": (50, 64)}
USUAL_BASES: dict[Kind, tuple[int, int]] = {
    "infantry": BASES["medium"],
    "man-packed": BASES["medium"],
    "gun": (32, 50),
    "tank": (30, 60),
    "transport": (30, 60),
}


class Form(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class TeamForm(Form):
    id: Name
    kind: Kind
    at: At
    facing: Annotated[float, Meta(ge=-3_600, le=3_600, description="Degrees clockwise from +y")] = 0
    base: BaseName | tuple[Millimetres, Millimetres] | None = None
    status: FileStatus = "active"
    armour: Armour | None = None
    tank_assault: Rating = 2
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)] = ()
    mortar: bool = False
    move: Distance | None = None
    shot_at: Name | None = None


class PlatoonForm(Form, kw_only=True):
    id: Name
    side: Name
    skill: Skill
    motivation: Motivation
    pinned: bool = False
    teams: Annotated[tuple[TeamForm, ...], Meta(max_length=limits.TEAMS)]


class TerrainForm(Form):
    kind: TerrainKind
    points: Annotated[tuple[At, ...], Meta(max_length=limits.TERRAIN_POINTS)]
    width: Distance = 0
    name: Text = ""


class OptionsForm(Form):
    tolerance: Annotated[float, Meta(ge=0, le=MOST_TOLERANCE, description="In millimetres")] | None = None
    slack: Distance | None = None
    defending_range: Distance | None = None
    break_off_clearance: Distance | None = None
    consolidate_move: Distance | None = None
    hit_reach: HitReach | None = None
    failed_firepower: FailedFirepower | None = None
    undo_dice: UndoDice | None = None


class StartForm(Form):
    round: Round = 1
    phase: StartPhase = "ChargeIntoContact"
    assaulting: tuple[Name, ...] = ()
    hits: tuple[Name, ...] = ()
    held: tuple[Name, ...] = ()
    broken_off: tuple[Name, ...] = ()


class RecordForm(Form):
    moves: str = ""


class ScenarioForm(Form, kw_only=True):
    title: Text = ""
    units: Units
    rules: RuleSet = "v3-core"
    attacker: Name
    options: OptionsForm | None = None
    meta: dict[Name, Text] = {}
    start: StartForm | None = None
    platoons: Annotated[tuple[PlatoonForm, ...], Meta(max_length=limits.TEAMS)]
    terrain: Annotated[tuple[TerrainForm, ...], Meta(max_length=limits.TERRAIN_POINTS)] = ()
    record: RecordForm | None = None


OPTION_LENGTHS = ("slack", "defending_range", "break_off_clearance", "consolidate_move")
