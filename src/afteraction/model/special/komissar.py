"""The Komissar."""

from typing import TYPE_CHECKING

from afteraction.geometry.measure import in_range
from afteraction.model.language import mark
from afteraction.model.special.hooks import Special, Test

if TYPE_CHECKING:
    from afteraction.model.state import State
    from afteraction.model.teams import Team


COMMAND_INCHES = {"conscript": 2, "trained": 4, "veteran": 6}


class Komissar(Special):
    name, basis, needs_a_team = "komissar", "secondary", True
    text = mark(
        "After a failed test to counterattack or for morale, and any other re-roll, the owner may Destroy another "
        'infantry or gun team of the platoon to roll again. It must be within 2", 4" or 6" (5, 10 or 15 cm) of the '
        "Komissar, for Conscripts, Trained teams and Veterans, and no Warrior or Independent team. "
        "A 1 Destroys the Komissar too. To force a counterattack he must be in the fight."
    )
    caveat = mark(
        "That the die serves his platoon alone, that it comes once for each test, and that a failure reported "
        "without its face is not taken for a 1, are readings."
    )

    def victims(self, state: "State", team: "Team", test: Test) -> list["Team"]:
        if not (test == "morale" or (test == "counterattack" and team.id in state.defending)):
            return []
        reach = COMMAND_INCHES[state.platoon_of(team).skill] * state.scenario.inch
        others = [
            other for other in state.teams if other.platoon == team.platoon and other is not team and other.living
        ]
        ranks = [other for other in others if not (other.is_vehicle or other.warrior or other.independent)]
        return [other for other in ranks if in_range(team.base, other.base, reach)]

    def mutinies(self, face: int) -> bool:
        return face == 1


RULE = Komissar()
