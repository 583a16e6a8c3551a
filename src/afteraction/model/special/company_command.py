"""A company commander who has joined the platoon."""

from typing import TYPE_CHECKING

from afteraction.model.language import mark
from afteraction.model.special.hooks import Special, Test

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class CompanyCommand(Special):
    name, basis = "company-command", "secondary"
    text = mark("A platoon that its company commander has joined re-rolls a failed Motivation test.")
    caveat = mark(
        "That the commander must be working, and does not help a crew that is Bailed Out again, are readings."
    )

    def re_rolls(self, state: "State", team: "Team", test: Test) -> bool:
        return team.working


RULE = CompanyCommand()
