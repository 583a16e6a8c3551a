"""A Breakthrough: charging on instead of consolidating."""

from afteraction.model.breach import Finding
from afteraction.model.commands import Breakthrough
from afteraction.model.events import RoundBegan
from afteraction.model.limits import ROUNDS
from afteraction.model.state import State
from afteraction.rules.outcome import Outcome, Unclear
from afteraction.rules.ranges import any_within

RULE = "breakthrough.assault"


def objections(state: State) -> list[Finding]:
    scenario, limit = state.scenario, state.scenario.options.breakthrough_range or 0
    if not scenario.options.breakthrough or state.round >= ROUNDS:
        return [Finding(RULE, "not-in-play", {})]
    if scenario.attacker not in state.platoons:
        return [Finding(RULE, "not-the-attacker", {"platoon": scenario.attacker})]
    fresh = [enemy for enemy in state.fighters(state.other_side) if enemy.platoon not in state.full.fought]
    teams = [team for team in state.assaulting_teams() if team.platoon == scenario.attacker]
    found = [Finding(RULE, "second-breakthrough", {})] * (state.full.breakthrough is not None)
    found += [Finding(RULE, "consolidated", {"teams": state.moved})] * bool(state.moved)
    if not any(any_within(team.base, fresh, limit) for team in teams):
        found.append(Finding(RULE, "nobody-fresh", {"limit": limit}))
    return found


def break_through(outcome: Outcome, _: Breakthrough) -> None:
    state, attacker = outcome.state, outcome.state.scenario.attacker
    outcome.findings += objections(state)
    if any(finding.reason in ("not-in-play", "not-the-attacker") for finding in outcome.findings):
        raise Unclear
    teams = tuple(team.id for team in state.fighters(state.side) if team.platoon == attacker)
    outcome.emit(RoundBegan(state.round + 1, state.side, (attacker,), teams, RULE, breakthrough=True))
    outcome.fire("break_through")
