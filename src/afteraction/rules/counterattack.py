"""Counterattack."""

from afteraction.model.events import RoundBegan
from afteraction.model.limits import ROUNDS
from afteraction.rules.ending import end_assault
from afteraction.rules.outcome import Outcome

RULE = "counterattack.swap"


def counterattack(outcome: Outcome) -> None:
    state = outcome.state
    if state.round >= ROUNDS:
        end_assault(outcome, "reach_round_limit", RULE)
        return
    teams = tuple(team.id for team in state.defending_teams() if team.platoon in state.counterattacking)
    outcome.emit(RoundBegan(state.round + 1, state.other_side, state.counterattacking, teams, RULE))
    outcome.fire("swap_roles")
