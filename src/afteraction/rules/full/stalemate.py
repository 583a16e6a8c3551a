"""Walls can leave two sides close together, and neither able to strike. Default play must not go round for ever."""

from collections.abc import Iterable

from afteraction.model.commands import Charge
from afteraction.model.events import RoundBegan
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.charge import CHARGE, defenders, roles
from afteraction.rules.charge_move import charge
from afteraction.rules.outcome import Outcome
from afteraction.rules.roll_to_hit import ranges


def stalemate(state: State, teams: Iterable[Team], platoons: tuple[str, ...]) -> bool:
    """No die was rolled this round, and a default counterattack by these teams would neither move nor roll."""
    if state.rolled or not state.scenario.options.sight:
        return False
    trial, names = Outcome(state), tuple(team.id for team in teams)
    trial.emit(RoundBegan(state.round + 1, state.other_side, platoons, names, "counterattack.swap"))
    trial.emit(roles(trial.state))
    while isinstance(move := CHARGE.default(trial.state), Charge):
        charge(trial, move)
        if trial.state.team(move.team).base != state.team(move.team).base:
            return False
    trial.emit(defenders(trial.state))
    return not any(found.within(2 * state.scenario.inch) for found in ranges(trial.state))
