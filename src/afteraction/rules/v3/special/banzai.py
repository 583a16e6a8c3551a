"""The Banzai charge. It is played in fall_back.py, as a way out of being stopped."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import SpecialRule
from afteraction.model.language import mark

BANZAI = SpecialRule(
    Rule(
        "special.banzai",
        "secondary",
        mark("A platoon stopped by Defensive Fire may pass a Motivation test to charge again, and is shot at again."),
        mark(
            "That it falls back first, may try each time while it can still reach the enemy, and is Pinned Down only "
            "when it gives up, are readings."
        ),
        name=mark("Banzai"),
    )
)
