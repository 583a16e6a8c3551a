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
