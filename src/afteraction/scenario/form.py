"""The scenario file as people write it: the game's units, degrees, and bases in millimetres."""

from collections.abc import Callable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from afteraction.model import limits
from afteraction.model.effects import Hits, Ignored, ReRolled
from afteraction.model.limits import Name, Text
from afteraction.model.options import FailedFirepower, HitReach, UndoDice
from afteraction.model.phases import StartPhase
from afteraction.model.scenario import Revision, Round
from afteraction.model.teams import Arc, Armour, Kind, Mobility, Motivation, Rating, Score, Skill, Slit
from afteraction.model.terrain import TerrainKind
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL
from afteraction.scenario import printed

MOST_COORDINATE = 10_000  # in the game's units
MOST_TOLERANCE = 20  # mm

PRINTED = "x-printed"
"""In a schema, the other types of JSON that a value may have."""


def _or_printed(reader: Callable[[object, Units], object] | None = None, *besides_text: str) -> Meta:
    """Marks a value that may also be typed as the books print it. With no reader, tidying it is enough."""
    return Meta(extra={"reader": reader} if reader else None, extra_json_schema={PRINTED: ["string", *besides_text]})


_InUnits = Annotated[float, Meta(ge=0, le=1_000, description="In the game's units")]
Distance = Annotated[_InUnits, _or_printed(printed.length)]
PrintedSkill = Annotated[Skill | Score, _or_printed(printed.skill, "integer")]
PrintedMotivation = Annotated[Motivation | Score, _or_printed(printed.motivation, "integer")]
PrintedRating = Annotated[Rating, _or_printed(printed.figure)]
PrintedArmour = Annotated[Armour | None, _or_printed(printed.armour, "array")]
Tolerance = Annotated[float, Meta(ge=0, le=MOST_TOLERANCE, description="In millimetres")]
PrintedScore = Annotated[Score, _or_printed()]
HitOn = Annotated[Score, _or_printed(printed.hit_on)]
SkillScore = Annotated[Score, _or_printed(printed.skill_score)]
MotivationScore = Annotated[Score, _or_printed(printed.motivation_score)]
ScoreOrAuto = Annotated[Score, _or_printed(printed.score_or_auto)]
TankAssault = Annotated[Rating, _or_printed()]
Coordinate = Annotated[float, Meta(ge=-MOST_COORDINATE, le=MOST_COORDINATE)]
At = tuple[Coordinate, Coordinate]
Millimetres = Annotated[float, Meta(ge=5, le=500, description="In millimetres")]
BaseName = Literal["small", "medium", "large"]
FileStatus = Literal["active", "bogged", "bailed", "destroyed", "wrecked", "removed"]

ProfileName = Annotated[str, Meta(min_length=1, max_length=300)]  # those of army files may be long
Specials = Annotated[tuple[Name, ...], Meta(max_length=50), _or_printed(printed.listing)]

BASES: dict[BaseName, tuple[int, int]] = {"small": (32, 25), "medium": (50, 32), "large": (50, 64)}
USUAL_BASES: dict[Kind, tuple[int, int]] = {
    "infantry": BASES["medium"],
    "man-packed": BASES["medium"],
    "gun": (32, 50),
    "tank": (30, 60),
    "transport": (30, 60),
    "nest": BASES["medium"],
    "pillbox": BASES["medium"],
    "turret-bunker": BASES["medium"],
}


class Form(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class WeaponForm(Form):
    name: Name
    rof: PrintedRating
    anti_tank: PrintedRating
    firepower: ScoreOrAuto
    range: Distance | None = None
    pinned_rof: Rating | None = None
    machine_gun: bool | None = None
    arc: Arc | None = None
    flame: bool = False
    moving_rof: PrintedRating | None = None
    limited: Annotated[int, Meta(ge=1, le=30)] | None = None


# A line from an arsenal stays text until the rule set and the team are known.
_WeaponOrLine = Annotated[WeaponForm, Meta(extra={"or_text": 300}), _or_printed()]


class RatingsForm(Form, kw_only=True):
    rating: Name | None = None
    skill: PrintedSkill | None = None
    motivation: PrintedMotivation | None = None
    hit_on: HitOn | None = None
    assault: SkillScore | None = None
    counterattack: MotivationScore | None = None
    remount: MotivationScore | None = None


class ProfileForm(RatingsForm, kw_only=True):
    profile: ProfileName | None = None
    unit: Text | None = None
    kind: Kind | None = None
    base: BaseName | tuple[Millimetres, Millimetres] | None = None
    armour: PrintedArmour = None
    tank_assault: TankAssault = 2
    weapons: Annotated[tuple[_WeaponOrLine, ...], Meta(max_length=limits.WEAPONS), _or_printed(printed.listing)] = ()
    mortar: bool = False
    move: Annotated[_InUnits, _or_printed(printed.move)] | None = None
    concealed: bool = False
    independent: bool = False
    warrior: bool = False
    special: Specials = ()
    mobility: Annotated[Mobility, _or_printed()] | None = None
    slits: Annotated[tuple[Slit, ...], Meta(max_length=4)] | None = None
    save: PrintedScore | None = None
    cross: ScoreOrAuto | None = None
    heavy_weapon: bool = False


class TeamForm(ProfileForm, kw_only=True):
    """With `count`, a row: the first is `at`, each next one a `step` on, and their ids are numbered."""

    id: Name
    name: Text = ""
    at: At | None = None
    carried_by: Name | None = None
    facing: Annotated[float, Meta(ge=-3_600, le=3_600, description="Degrees clockwise from +y")] | None = None
    count: Annotated[int, Meta(ge=1, le=limits.TEAMS)] | None = None
    step: At | None = None
    status: FileStatus = "active"
    shot_at: Name | None = None
    moved: bool = False
    flamed: bool = False
    dashed: bool = False


class PlatoonForm(RatingsForm, kw_only=True):
    id: Name
    name: Text = ""
    side: Name
    pinned: bool = False
    at_the_double: bool = False
    lost: Annotated[int, Meta(ge=0, le=limits.TEAMS)] = 0
    special: Specials = ()
    profile: ProfileName | None = None
    unit: Text | None = None
    teams: Annotated[tuple[TeamForm, ...], Meta(max_length=limits.TEAMS)]


class TerrainForm(Form):
    kind: TerrainKind
    points: Annotated[tuple[At, ...], Meta(max_length=limits.TERRAIN_POINTS)]
    width: Distance = 0
    name: Text = ""
    openings: Annotated[tuple[tuple[At, At], ...], Meta(max_length=limits.TERRAIN_POINTS)] | None = None


class OptionsForm(Form):
    tolerance: Annotated[Tolerance, _or_printed(printed.millimetres)] | None = None
    slack: Distance | None = None
    defending_range: Distance | None = None
    break_off_clearance: Distance | None = None
    consolidate_move: Distance | None = None
    hit_reach: HitReach | None = None
    failed_firepower: FailedFirepower | None = None
    undo_dice: UndoDice | None = None
    launch: bool | None = None
    tank_terror: bool | None = None
    bogging: bool | None = None
    sight: bool | None = None
    hit_tanks: bool | None = None
    defensive_fire: bool | None = None
    re_rolls: bool | None = None
    independent_teams: bool | None = None
    breakthrough: bool | None = None
    morale: bool | None = None
    special_rules: bool | None = None
    breakthrough_range: Distance | None = None
    across_obstacles: bool | None = None
    mobility: bool | None = None
    mixed_ratings: bool | None = None
    stalemate: bool | None = None
    remembered_dice: bool | None = None
    vehicle_weapons: bool | None = None
    arcs: bool | None = None
    flame: bool | None = None
    openings: bool | None = None
    passengers: bool | None = None
    slow_going: bool | None = None
    bunkers: bool | None = None


class HouseRuleForm(Form):
    text: Annotated[str, Meta(min_length=1, max_length=limits.TEXT)]
    hit_score: PrintedScore | None = None
    charge: Distance | None = None
    tank_assault: TankAssault | None = None
    assault_save: PrintedScore | None = None
    hits_to_stop: Hits | None = None
    re_roll: Annotated[tuple[ReRolled, ...], Meta(max_length=10)] = ()
    ignores: Annotated[tuple[Ignored, ...], Meta(max_length=10)] = ()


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
    rules: Name = USUAL
    revision: Revision | None = None
    attacker: Name
    gap: Distance | None = None
    laid_out: bool = False
    options: OptionsForm | None = None
    meta: dict[Name, Text] = {}
    armies: Annotated[tuple[Text, ...], Meta(max_length=50)] = ()
    profiles: dict[Name, ProfileForm] = {}
    specials: dict[Name, HouseRuleForm] = {}
    start: StartForm | None = None
    platoons: Annotated[tuple[PlatoonForm, ...], Meta(max_length=limits.TEAMS)]
    terrain: Annotated[tuple[TerrainForm, ...], Meta(max_length=limits.TERRAIN_POINTS)] = ()
    record: RecordForm | None = None


OPTION_LENGTHS = ("slack", "defending_range", "break_off_clearance", "consolidate_move", "breakthrough_range")
