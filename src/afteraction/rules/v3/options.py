"""The usual options of the 3rd edition's rule sets. A revision is nothing but more options turned on."""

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

CORE_REVISED = {
    "across_obstacles": mark("Contact across wrecks and impassable ground"),
    "mobility": mark("Moves by mobility"),
    "mixed_ratings": mark("Mixed ratings"),
    "stalemate": mark("Stalemate"),
    "remembered_dice": mark("Dice as they are remembered"),
}
"""What revision 2 adds to both rule sets."""

FULL_REVISED = {
    "vehicle_weapons": mark("Vehicles' machine-guns and second main guns"),
    "arcs": mark("Arcs of fire"),
    "flame": mark("Flame"),
    "openings": mark("Moving only through openings"),
    "passengers": mark("Passengers"),
    "slow_going": mark("Slow ground, and ground closed to wheels"),
    "bunkers": mark("Bunkers"),
}
"""What it adds to `v3-full` alone."""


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
    return replace(core_preset(inch), failed_firepower="bailed", breakthrough_range=4 * inch, **_all_on(GROUPS))


def revised_core_preset(inch: int) -> Options:
    return replace(core_preset(inch), **_all_on(CORE_REVISED))


def revised_full_preset(inch: int) -> Options:
    return replace(full_preset(inch), **_all_on(CORE_REVISED), **_all_on(FULL_REVISED))


def _all_on(groups: dict[str, str]) -> dict[str, bool]:
    return dict.fromkeys(groups, True)
