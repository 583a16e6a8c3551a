"""The events that lead from a scenario to its first decision."""

from afteraction.geometry.measure import within
from afteraction.model.errors import InputError
from afteraction.model.events import HitsScored, PhaseEntered, RoundBegan, TeamHeld
from afteraction.model.scenario import Scenario, Start
from afteraction.model.state import State, initial
from afteraction.model.units import show
from afteraction.rules.charge import defenders, roles
from afteraction.rules.outcome import Outcome
from afteraction.rules.ranges import any_within
from afteraction.rules.roll_to_hit import ranges
from afteraction.rules.steps import advance


def opening(scenario: Scenario) -> Outcome:
    start = scenario.start or Start(1, "ChargeIntoContact", (scenario.attacker,))
    outcome = Outcome(initial(scenario))
    side = scenario.platoon[start.assaulting[0]].side
    teams = [team for team in scenario.teams if team.platoon in start.assaulting]
    if start.round > 1 and start.phase == "ChargeIntoContact":
        # Only the Defending teams of the round before take part in a counterattack.
        enemies = outcome.state.fighters(scenario.opponent(side))
        teams = [team for team in teams if any_within(team.base, enemies, scenario.options.defending_range)]
    rule = "charge.who" if start.round == 1 else "counterattack.swap"
    outcome.emit(RoundBegan(start.round, side, start.assaulting, tuple(team.id for team in teams), rule))
    outcome.emit(PhaseEntered(outcome.state.phase, "start"))
    for name in start.held:
        outcome.emit(TeamHeld(name, "charge.who"))
    if start.phase != "ChargeIntoContact":
        outcome.emit(roles(outcome.state))
        outcome.emit(defenders(outcome.state))
    if start.phase == "Allocate":
        _check_scorers(outcome.state, start.hits)
    if start.hits:
        outcome.emit(HitsScored(tuple(sorted(start.hits, key=scenario.index.__getitem__)), "hit.skill"))
    advance(outcome)
    return outcome


def _check_scorers(state: State, scorers: tuple[str, ...]) -> None:
    distances = {found.team: found.distance for found in ranges(state)}
    limit, units = 2 * state.scenario.inch, state.scenario.units
    for name in scorers:
        if name not in distances or not within(distances[name], limit):
            cause = f"is {show(distances[name], units)} from the nearest Defending team" if name in distances else ""
            raise InputError(
                f"start, hits: {name} {cause or 'has no die this round'}, so it could not have scored (hit.who). "
                'To have that judged, start at "RollToHit" and record the dice by name'
            )
