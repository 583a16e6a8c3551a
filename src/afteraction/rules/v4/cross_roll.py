"""The roll to Cross, which may wait until several vehicles have moved."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.model.commands import Charge, Move, Roll
from afteraction.model.decision import DecisionKind
from afteraction.model.phases import Phase
from afteraction.rules.shared.waiting_dice import move_meanwhile
from afteraction.rules.v4 import cross
from afteraction.rules.v4.break_off import WITHDRAW
from afteraction.rules.v4.charge import CHARGE
from afteraction.rules.v4.consolidate import CONSOLIDATE

_MOVES_OF: dict[Phase, tuple[DecisionKind, DecisionPoint]] = {
    "ChargeIntoContact": ("charge", CHARGE),
    "BreakOff": ("withdraw", WITHDRAW),
    "Consolidate": ("consolidate", CONSOLIDATE),
}


def _move_another_first(play: Play, command: Charge | Move) -> None:
    _, moves = _MOVES_OF[play.state.phase]
    move_meanwhile(play, command, moves)


CROSS_ROLL = DecisionPoint(
    cross.after_a_correction,
    {Roll: cross.roll_tests, Charge: _move_another_first, Move: _move_another_first},
    meanwhile=lambda state: _MOVES_OF[state.phase][0],
)
