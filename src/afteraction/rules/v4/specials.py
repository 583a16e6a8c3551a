"""The special rules that a 4th edition scenario may name. Each is applied in the phase that it changes."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import SpecialRule
from afteraction.model.effects import Effects
from afteraction.model.language import mark

URRAH = SpecialRule(Rule("v4.special.urrah", "secondary", mark('The team charges 6"/15 cm.'), name=mark("Urrah")))
BANZAI = SpecialRule(
    Rule(
        "v4.special.banzai",
        "secondary",
        mark(
            'The platoon charges 6"/15 cm. Its infantry saves on 4+ against Defensive Fire, which can pin it but '
            "never turns it back. It may not choose to break off."
        ),
        name=mark("Banzai"),
    )
)
CAVALRY = SpecialRule(
    Rule(
        "v4.special.cavalry",
        "secondary",
        mark('The team charges 6"/15 cm, and cannot hit armour.'),
        name=mark("Cavalry"),
    )
)
COMPANY_COMMAND = SpecialRule(
    Rule(
        "v4.special.company-command",
        "secondary",
        mark('Friendly platoons with a team within 6"/15 cm of this one re-roll a failed Counterattack die, once.'),
        mark("That the commander must be working, and need not be in the assault, are readings."),
        name=mark("Company Command"),
    ),
    needs_a_team=True,
)
BAZOOKA_SKIRTS = SpecialRule(
    Rule(
        "v4.special.bazooka-skirts",
        "secondary",
        mark("Side armour is at least 5 against Firepower 5+ or 6."),
        name=mark("Bazooka Skirts"),
    )
)
BODY_ARMOUR = SpecialRule(
    Rule(
        "v4.special.body-armour",
        "secondary",
        mark("An unarmoured team saves a hit in the assault on a 6."),
        name=mark("Body Armour"),
    ),
    Effects(assault_save=6),
)

SPECIAL_RULES = (URRAH, BANZAI, CAVALRY, COMPANY_COMMAND, BAZOOKA_SKIRTS, BODY_ARMOUR)
CHARGE_FARTHER = (URRAH, BANZAI, CAVALRY)

FLAME = Rule(
    "v4.special.flame",
    "secondary",
    mark(
        "A hit by a flame weapon pins, but counts as one hit. Unarmoured teams re-roll a passed save, and armour "
        "uses its Top."
    ),
    mark("That it does not pin a platoon whose Assaulting teams are all armour is a reading."),
    name=mark("Flame weapons"),
)
