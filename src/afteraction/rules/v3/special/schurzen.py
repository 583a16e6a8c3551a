"""Schürzen: a second save for armour with skirts."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import SpecialRule, Table
from afteraction.model.language import mark
from afteraction.model.teams import Team, Weapon

SCHURZEN = SpecialRule(
    Rule(
        "special.schurzen",
        "unconfirmed",
        mark("After a failed Side armour save against Firepower 5+ or 6, a roll of 4+ cancels the hit."),
        mark("That a level save counts as failed, and that this comes before the Firepower test, are readings."),
        name=mark("Schürzen"),
    )
)


def second_save(table: Table, target: Team, weapon: Weapon) -> int | None:
    """The score that cancels the hit."""
    return 4 if table.has(target, SCHURZEN) and weapon.firepower >= 5 else None
