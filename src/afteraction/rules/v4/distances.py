"""Every distance of the 4th edition, in inches, and its options. A game in centimetres takes 2.5 to the inch."""

from afteraction.model.options import Options

DISTANCES = {
    "charge": 4,  # v4.charge.move
    "long_charge": 6,  # v4.special.urrah, banzai and cavalry
    "shot_at": 8,  # v4.charge.shot-at
    "across": 2,  # v4.contact: over a wall
    "longest_detour": 8,  # v4.charge.move: a way that is this much longer than the straight line counts as none
    "defensive_fire": 8,  # v4.fire.dice
    "fall_back": 2,  # v4.fire.fall-back: from the enemy
    "company_command": 6,  # v4.special.company-command
    "move_on_foot": 8,  # v4.break-off: the Tactical move of a team that gives none
    "move_of_guns": 2,
    "move_of_vehicles": 10,
    "consolidate_clearance": 2,  # v4.consolidate: from the enemy
}

OPEN_TO_CHANGE = ("tolerance", "slack", "undo_dice")
"""The only options that a scenario may set."""


def preset(inch: int) -> Options:
    return Options(
        tolerance=500,
        slack=inch // 4,
        undo_dice="ruling",
        defending_range=8 * inch,  # v4.defend.who
        break_off_clearance=6 * inch,  # v4.break-off
        consolidate_move=4 * inch,  # v4.consolidate
        hit_reach="scorer",
        failed_firepower="bailed",
        # Measuring, walls, wrecks and dice work as they do in the 3rd edition.
        sight=True,
        openings=True,
        across_obstacles=True,
        arcs=True,
        remembered_dice=True,
        special_rules=True,
    )
