"""What a club may play differently. A log holds these resolved, with lengths in micrometres."""

from typing import Literal

from afteraction.model.limits import Length
from afteraction.model.record import Record

RuleSet = Literal["v3-core"]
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


def preset(rules: RuleSet, inch: int) -> Options:
    return Options(
        tolerance=500,
        slack=inch // 4,
        defending_range=8 * inch,
        break_off_clearance=4 * inch,
        consolidate_move=4 * inch,
        hit_reach="scorer",
        failed_firepower="none",
        undo_dice="ruling",
    )
