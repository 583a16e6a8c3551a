"""The roll for bogging, which may wait until several vehicles have moved."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.model.commands import Charge, Hold, Move, Roll, Take
from afteraction.model.decision import DecisionKind
from afteraction.model.phases import Phase
from afteraction.model.state import State
from afteraction.rules.shared.waiting_dice import move_meanwhile
from afteraction.rules.v3 import bogging
from afteraction.rules.v3.break_off import WITHDRAW
from afteraction.rules.v3.charge import CHARGE
from afteraction.rules.v3.consolidate import CONSOLIDATE
from afteraction.rules.v3.mark_destroyed import TAKE

_MOVES_OF: dict[Phase, tuple[DecisionKind, DecisionPoint]] = {
    "ChargeIntoContact": ("charge", CHARGE),
    "MarkDestroyed": ("take", TAKE),
    "BreakOff": ("withdraw", WITHDRAW),
    "Consolidate": ("consolidate", CONSOLIDATE),
}


def _may_wait(state: State) -> bool:
    is_due = state.decision is not None and state.decision.purpose == "bog"
    return is_due and bool(state.scenario.options.remembered_dice) and state.phase in _MOVES_OF


def _moves_meanwhile(state: State) -> DecisionPoint | None:
    """The decision whose moves may go on while a bogging die is due."""
    return _MOVES_OF[state.phase][1] if _may_wait(state) else None


def _kind_meanwhile(state: State) -> DecisionKind | None:
    return _MOVES_OF[state.phase][0] if _may_wait(state) else None


def _move_another_first(play: Play, command: Charge | Hold | Move | Take) -> None:
    move_meanwhile(play, command, _moves_meanwhile(play.state))


BOG_ROLL = DecisionPoint(
    bogging.after_a_correction,
    {Roll: bogging.roll_checks, **dict.fromkeys((Charge, Hold, Move, Take), _move_another_first)},
    meanwhile=_kind_meanwhile,
)
