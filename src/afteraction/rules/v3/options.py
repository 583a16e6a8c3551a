"""The usual options of the two 3rd edition rule sets."""

from msgspec.structs import replace

from afteraction.model.language import mark
from afteraction.model.options import Options

GROUPS = {
    "launch": mark("Who may launch an assault"),
    "tank_terror": mark("Tank Terror"),
    "bogging": mark("Bogging"),
    "sight": mark("Sight and openings"),
    "hit_tanks": mark("Tanks cannot hit tanks"),
    "defensive_fire": mark("Defensive Fire"),
    "re_rolls": mark("Motivation re-rolls"),
    "independent_teams": mark("Independent teams"),
    "breakthrough": mark("Breakthrough"),
    "morale": mark("Platoon morale"),
    "special_rules": mark("Special rules"),
}
"""The groups of rules that `v3-full` adds, by the option that turns each off."""


def core_preset(inch: int) -> Options:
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


def full_preset(inch: int) -> Options:
    every_group = dict.fromkeys(GROUPS, True)
    return replace(core_preset(inch), failed_firepower="bailed", breakthrough_range=4 * inch, **every_group)
