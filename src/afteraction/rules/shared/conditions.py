"""What the editions' graphs have in common: conditions that only read the state."""

from collections.abc import Callable

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.events import AssaultEnded
from afteraction.model.limits import ROUNDS


def won(table: Table) -> bool:
    return bool(table.state.won)


def anyone_breaks_off(table: Table) -> bool:
    state = table.state
    return bool(state.breaking_off or state.leaving or not state.counterattacking)


def a_platoon_fights_on(table: Table) -> bool:
    return bool(table.state.counterattacking)


def stopped(table: Table) -> bool:
    return table.state.fire == "stopped"


def out_of_rounds(table: Table) -> bool:
    return table.state.round >= ROUNDS


def ended_by(rule: Rule) -> Callable[[Table], AssaultEnded]:
    return lambda table: AssaultEnded(table.state.winner, rule.id)
