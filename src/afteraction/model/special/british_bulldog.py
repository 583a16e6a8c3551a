"""British Bulldog."""

from typing import TYPE_CHECKING

from afteraction.model.language import mark
from afteraction.model.special.hooks import Special, Test

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class BritishBulldog(Special):
    name, basis = "british-bulldog", "secondary"
    text = mark("The platoon re-rolls a failed test to counterattack.")

    def re_rolls(self, state: "State", team: "Team", test: Test) -> bool:
        return test == "counterattack"


RULE = BritishBulldog()
