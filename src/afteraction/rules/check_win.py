"""CheckWin."""

from collections.abc import Iterable

from afteraction.geometry.measure import within
from afteraction.model.events import AssaultWon, PlatoonPinned, Responded, WinChecked
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.ending import end_assault
from afteraction.rules.outcome import Outcome
from afteraction.rules.ranges import any_within, closest_pair


def holds_ground(team: Team) -> bool:
    return team.working and team.kind != "transport"


def pin(outcome: Outcome, platoons: Iterable[str], rule: str) -> None:
    for platoon in platoons:
        if platoon not in outcome.state.pinned:
            outcome.emit(PlatoonPinned(platoon, rule))


def _faltered(state: State) -> bool:
    """Fire, mud or its own charges left the platoon short of the enemy, which is no way to win."""
    if state.scenario.rules == "v3-core" or state.hits:
        return False
    left = state.assaulting_teams()
    return not left or (len(left) < len(state.assaulting) and not state.markers)


def check_win(outcome: Outcome) -> None:
    state, limit = outcome.state, 4 * outcome.state.scenario.inch
    assaulting, defending = state.engaged_teams(), state.defending_teams()
    closest = closest_pair(filter(holds_ground, defending), assaulting)
    ignored = [team for team in defending if not holds_ground(team) and any_within(team.base, assaulting, limit)]
    won = not (closest and within(closest.distance, limit))
    if won and _faltered(state):
        end_assault(outcome, "falter", "win.check")
        return
    outcome.emit(WinChecked(won, closest, tuple(team.id for team in ignored), limit, "win.check"))
    if not won:
        outcome.fire("contest")
        return
    outcome.emit(AssaultWon(state.side, "win.check"))
    pin(outcome, dict.fromkeys(team.platoon for team in state.named(state.defending)), "win.check")
    if ignored:
        outcome.emit(Responded((), tuple(dict.fromkeys(team.platoon for team in ignored)), "win.check"))
    outcome.fire("win_and_scatter" if ignored else "win")
