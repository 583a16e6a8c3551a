"""A stalemate: two sides close together, and neither able or willing to strike."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.rules.v3.motivation import test_is_due

STALEMATE = Rule(
    "win.stalemate",
    "reading",
    mark(
        "From revision 2. When a round of each side has passed with no move and no die, the assault ends with no "
        "winner."
    ),
    name=mark("Stalemate"),
)


def stalemate(table: Table) -> bool:
    state = table.state
    if not table.options.stalemate or state.won or state.stirred or not state.after_a_quiet_round:
        return False
    return not dice_unrecorded(state, state.round - 1) and not test_is_due(table)


def dice_unrecorded(state: State, round_number: int) -> bool:
    """Whether the scenario picked that round up after its roll to hit."""
    start = state.scenario.start
    return start is not None and start.round == round_number and start.phase in ("Allocate", "CheckWin", "Motivation")
