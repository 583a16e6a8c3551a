"""Every distance of the 3rd edition, in inches. A game in centimetres takes 2.5 to the inch.

Those that a club may change are options, and options.py has their usual values.
"""

DISTANCES = {
    "charge": 4,  # charge.distance
    "shot_at": 8,  # charge.shot-at: from the platoon that was shot at, and from the team that shot
    "across": 2,  # charge.across
    "longest_detour": 8,  # charge.shortest: a way that is this much longer than the straight line counts as none
    "defensive_fire": 8,  # fire.who
    "fall_back": 2,  # fire.fall-back: from the enemy
    "hit": 2,  # hit.who and allocate.reach
    "take_position": 2,  # mark.take-position
    "win": 4,  # win.check
    "unarmoured_tanks": 4,  # motivation.must-break-off: this close to the enemy, they force a break off
    "counterattack": 4,  # motivation.must-break-off: some counterattacking team must be this close
    "move_on_foot": 6,  # break-off.move
    "move_of_guns": 2,
    "move_of_vehicles": 12,
    "consolidate_clearance": 2,  # consolidate.move: from the enemy
    "kendo": 2,  # special.kendo: from an enemy tank
    "improvised_tank_assault": 2,  # special.improvised-tank-assault: from enemy armour
    "command_of_conscript": 2,  # special.komissar: command distance, by Skill
    "command_of_trained": 4,
    "command_of_veteran": 6,
}

MOVES_BY_MOBILITY = {  # break-off.move: in the open, and in rough ground
    "light-tank": (16, 8),
    "standard-tank": (12, 8),
    "slow-tank": (8, 8),
    "very-slow-tank": (6, 6),
    "jeep": (16, 4),
    "half-tracked": (12, 4),
    "wheeled": (12, 4),
    "slow-wheeled": (8, 4),
    "light-gun": (4, 4),
}

REVISED_DISTANCES = {
    **DISTANCES,
    "bunker_fire": 16,  # bunker.fight
    **{f"move_of_{mobility}": in_the_open for mobility, (in_the_open, _) in MOVES_BY_MOBILITY.items()},
    **{f"rough_move_of_{mobility}": rough for mobility, (_, rough) in MOVES_BY_MOBILITY.items()},
}
