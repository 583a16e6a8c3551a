"""Quality of Quantity."""

from typing import TYPE_CHECKING

from afteraction.model.language import mark
from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class QualityOfQuantity(Special):
    name, basis = "quality-of-quantity", "unconfirmed"
    text = mark(
        "Defensive Fire needs ten hits to stop a platoon that began the assault with 15 or more infantry teams."
    )

    def hits_to_stop(self, state: "State", team: "Team") -> int | None:
        at_the_start = [other for other in state.scenario.teams if other.platoon == team.platoon and other.living]
        return 10 if sum(other.kind == "infantry" for other in at_the_start) >= 15 else None


RULE = QualityOfQuantity()
