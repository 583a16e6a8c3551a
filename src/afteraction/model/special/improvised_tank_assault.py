"""Improvised Tank Assault."""

from typing import TYPE_CHECKING

from afteraction.geometry.measure import in_range
from afteraction.model.language import mark
from afteraction.model.special.hooks import Special

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


class ImprovisedTankAssault(Special):
    name, basis = "improvised-tank-assault", "unconfirmed"
    text = mark('A team that rolls a 1 to hit, within 2"/5 cm of enemy armour, is Destroyed.')
    caveat = mark("That disabled armour counts, and a miss reported without its face does not, are readings.")

    def backfires(self, state: "State", team: "Team", face: int) -> bool:
        armour = [enemy for enemy in state.fighters(state.other_side) if enemy.armour]
        return face == 1 and any(in_range(team.base, enemy.base, 2 * state.scenario.inch) for enemy in armour)


RULE = ImprovisedTankAssault()
