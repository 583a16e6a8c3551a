"""Tank Terror."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import Charge, Hold, Roll
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.rules.v3.charge import CHARGE
from afteraction.rules.v3.motivation_test import Occasion, one_die_for, roll_test, take_test
from afteraction.rules.v3.possible_charges import possible_charges
from afteraction.rules.v3.roles import charge_opened
from afteraction.rules.v3.special.mounted_assault import is_armoured_tank, is_tank

TEST = Rule(
    "terror.test",
    "secondary",
    mark(
        "Before the opening charge, infantry that could contact a working armoured Tank team tests Motivation. "
        "If it fails, the assault ends unfought."
    ),
    mark("What calls for the test is unconfirmed. That a platoon with an Assaulting tank takes none is a reading."),
    name=mark("Tank Terror"),
)
_FOR_TERROR = Occasion("terror", "terror", TEST, lambda state: state.platoons)


def faces_tanks(table: Table) -> bool:
    charges = possible_charges(table.after(charge_opened(table)))
    assaulting = charges.state.assaulting_teams()
    tanks = {enemy.id for enemy in charges.enemies if is_armoured_tank(table.state, enemy) and enemy.working}
    if not tanks or any(is_tank(table.state, team) for team in assaulting) or charges.stalled:
        return False
    if any(tanks.intersection(charges.contacts[team.id]) for team in assaulting if team.kind == "infantry"):
        return True
    for team in charges.movers:
        if any(enemy.id in tanks and charges.reach(team, enemy) is not None for enemy in charges.nearby(team)):
            return True
    return False


def _test_if_due(play: Play) -> None:
    state = play.state
    due = state.test is not None or faces_tanks(play)
    if not due or take_test(play, _FOR_TERROR, one_die_for(state, state.side, state.platoons)):
        play.end_phase()


def _roll(play: Play, roll: Roll) -> None:
    roll_test(play, _FOR_TERROR, roll)


def _charge_untested(play: Play, command: Charge | Hold) -> None:
    play.end_phase()
    CHARGE.open(play)
    try:
        CHARGE.answers[type(command)](play, command)
    finally:
        # Cited first, but added last: the charge's own checks say less once something has been cited.
        play.findings.insert(0, Finding(TEST.id, "terror-untested", {}))


TERROR_ROLL = DecisionPoint(_test_if_due, {Roll: _roll, Charge: _charge_untested, Hold: _charge_untested})
