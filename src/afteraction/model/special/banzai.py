"""The Banzai charge."""

from typing import TYPE_CHECKING

from afteraction.model.language import mark
from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class Banzai(Special):
    name, basis = "banzai", "secondary"
    text = mark("A platoon stopped by Defensive Fire may pass a Motivation test to charge again, and is shot at again.")
    caveat = mark(
        "That it falls back first, may try each time while it can still reach the enemy, and is Pinned Down only "
        "when it gives up, are readings."
    )

    def charges_again(self, state: "State", team: "Team") -> bool:
        return True


RULE = Banzai()
