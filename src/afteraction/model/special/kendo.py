"""Kendo."""

from typing import TYPE_CHECKING

from afteraction.geometry.measure import in_range
from afteraction.model.language import mark
from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class Kendo(Special):
    name, basis = "kendo", "secondary"
    text = mark('The team hits on 2+, unless an enemy tank is within 2"/5 cm of it.')
    caveat = mark("That a disabled tank counts, and a wreck does not, is a reading.")

    def hit_score(self, state: "State", team: "Team") -> int | None:
        tanks = [enemy for enemy in state.fighters(state.other_side) if enemy.kind == "tank"]
        return None if any(in_range(team.base, tank.base, 2 * state.scenario.inch) for tank in tanks) else 2


RULE = Kendo()
