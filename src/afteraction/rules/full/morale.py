"""Morale: platoons that have lost more than they have left."""

from afteraction.model.events import MoraleChecked, TeamDestroyed
from afteraction.model.state import State
from afteraction.rules.nerve import NERVE, die_for, take_test
from afteraction.rules.outcome import Outcome

RULE = "morale.test"


def _strength(state: State, platoon: str) -> tuple[int, int]:
    """Teams Destroyed, and teams working."""
    teams = [team for team in state.teams if team.platoon == platoon and team.kind != "transport"]
    return state.scenario.platoon[platoon].lost + sum(not team.living for team in teams), sum(
        team.working for team in teams
    )


def shaken(state: State) -> list[str]:
    """The platoons that have still to test."""
    if not state.scenario.options.morale:
        return []
    pairs = zip(state.scenario.teams, state.teams, strict=True)
    bled = {now.platoon for was, now in pairs if was.living and not now.living and now.kind != "transport"}
    standing = {team.platoon for team in state.teams if team.living}
    strengths = {name: _strength(state, name) for name in state.scenario.platoon if name in bled & standing}
    return [
        name
        for name, (destroyed, working) in strengths.items()
        if destroyed > working and name not in state.full.checked
    ]


def morale(outcome: Outcome) -> None:
    state = outcome.state
    waiting = [*state.nerve.passed, *state.nerve.failed] if state.nerve else shaken(state)
    if not waiting:
        outcome.fire("settle_morale")
    elif nerve := take_test(outcome, die_for(state, platoon := waiting[0], (platoon,))):
        outcome.emit(MoraleChecked(platoon, *_strength(state, platoon), bool(nerve.passed), RULE))
        for team in state.teams if nerve.failed else ():
            if team.platoon == platoon and team.living:
                outcome.emit(TeamDestroyed(team.id, "removed", RULE))


MORALE = NERVE._replace(open=morale)
