"""TankTerror."""

from afteraction.model.breach import Finding
from afteraction.model.commands import Charge, Hold, Roll
from afteraction.model.evolve import evolve
from afteraction.model.state import State
from afteraction.rules.charge import CHARGE, roles
from afteraction.rules.ending import end_assault
from afteraction.rules.nerve import NERVE, die_for, roll_test, take_test
from afteraction.rules.outcome import Outcome
from afteraction.rules.survey import survey

RULE = "terror.test"


def _faces_tanks(state: State) -> bool:
    table = survey(evolve(state, roles(state)))
    teams = table.state.assaulting_teams()
    tanks = {enemy.id for enemy in table.enemies if enemy.is_armoured_tank and enemy.working}
    if not tanks or any(team.kind == "tank" for team in teams) or table.stalled:
        return False
    return any(tanks.intersection(table.contacts[team.id]) for team in teams if team.kind == "infantry") or any(
        enemy.id in tanks and table.reach(team, enemy) is not None
        for team in table.movers
        for enemy in table.within_charge(team)
    )


def tank_terror(outcome: Outcome) -> None:
    state = outcome.state
    if not (state.nerve or _faces_tanks(state)):
        outcome.fire("go_in")
    elif nerve := take_test(outcome, die_for(state, state.side, state.platoons)):
        if nerve.passed:
            outcome.fire("go_in")
        else:
            end_assault(outcome, "lose_nerve", RULE)


def _charge_untested(outcome: Outcome, command: Charge | Hold) -> None:
    outcome.fire("go_in")
    CHARGE.open(outcome)
    try:
        CHARGE.answers[type(command)](outcome, command)
    finally:
        outcome.findings.insert(0, Finding(RULE, "terror-untested", {}))


TERROR = NERVE._replace(open=tank_terror, answers={Roll: roll_test, Charge: _charge_untested, Hold: _charge_untested})
