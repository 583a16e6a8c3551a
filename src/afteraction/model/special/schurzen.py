"""Schürzen."""

from typing import TYPE_CHECKING

from afteraction.model.language import mark
from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team, Weapon


class Schurzen(Special):
    name, basis = "schurzen", "unconfirmed"
    text = mark("After a failed Side armour save against Firepower 5+ or 6, a roll of 4+ cancels the hit.")
    caveat = mark("That a level save counts as failed, and that this comes before the Firepower test, are readings.")

    def second_save(self, state: "State", team: "Team", weapon: "Weapon") -> int | None:
        return 4 if weapon.firepower >= 5 else None


RULE = Schurzen()
