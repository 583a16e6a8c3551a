"""What a club may play differently. A log holds these resolved, with lengths in micrometres."""

from typing import Literal

from msgspec.structs import replace

from afteraction.model.limits import Length
from afteraction.model.record import Record

RuleSet = Literal["v3-core", "v3-full"]
HitReach = Literal["scorer", "any"]
FailedFirepower = Literal["none", "bailed"]
UndoDice = Literal["ruling", "free"]


class Options(Record, frozen=True):
    tolerance: Length
    slack: Length
    defending_range: Length
    break_off_clearance: Length
    consolidate_move: Length
    hit_reach: HitReach
    failed_firepower: FailedFirepower
    undo_dice: UndoDice
    # The groups of v3-full, which v3-core leaves out.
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
    breakthrough_range: Length | None = None


GROUPS = Options.__struct_fields__[Options.__struct_fields__.index("launch") : -1]


def preset(rules: RuleSet, inch: int) -> Options:
    core = Options(
        tolerance=500,
        slack=inch // 4,
        defending_range=8 * inch,
        break_off_clearance=4 * inch,
        consolidate_move=4 * inch,
        hit_reach="scorer",
        failed_firepower="none",
        undo_dice="ruling",
    )
    if rules == "v3-core":
        return core
    return replace(core, failed_firepower="bailed", breakthrough_range=4 * inch, **dict.fromkeys(GROUPS, True))
