"""Who may assault at all."""

from afteraction.model.breach import Finding
from afteraction.model.state import State
from afteraction.model.teams import Team


def _has_tanks(state: State, platoon: str) -> bool:
    return any(team.platoon == platoon and team.is_armoured_tank and team.working for team in state.teams)


def unable(state: State) -> Finding | None:
    """Why the attacker cannot launch the assault."""
    for name in state.platoons if state.scenario.options.launch and state.round == 1 else ():
        if state.scenario.platoon[name].at_the_double:
            return Finding("launch.able", "at-the-double", {"platoon": name})
        if name in state.pinned and not _has_tanks(state, name):
            return Finding("launch.able", "pinned", {"platoon": name})
    return None


def sits_out(state: State, team: Team) -> bool:
    """In every round."""
    return bool(state.scenario.options.launch) and (team.keeps_out or (team.is_vehicle and not team.armour))


def kept_out(state: State, team: Team) -> bool:
    """In this round. The armour of a platoon that is Pinned Down may launch an assault without the rest."""
    if not state.scenario.options.launch:
        return False
    pinned = team.platoon in state.pinned and not team.armour and (state.round == 1 or state.breaking_through)
    return (pinned and _has_tanks(state, team.platoon)) or sits_out(state, team)
