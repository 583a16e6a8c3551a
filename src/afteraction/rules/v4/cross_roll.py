"""The roll to Cross, which may wait until several vehicles have moved."""

from afteraction.engine import procedure
from afteraction.engine.play import DecisionPoint, Play
from afteraction.model.commands import Charge, Move, Roll
from afteraction.model.decision import DecisionKind
from afteraction.model.phases import Phase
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
    assert play.state.decision
    _, moves = _MOVES_OF[play.state.phase]
    if type(command) not in moves.answers:
        move = str(command.__struct_config__.tag)
        play.refuse(procedure.SEQUENCE, "out-of-turn", move=move, decision="roll", side=play.state.decision.side)
    moves.answers[type(command)](play, command)


CROSS_ROLL = DecisionPoint(
    cross.after_a_correction,
    {Roll: cross.roll_tests, Charge: _move_another_first, Move: _move_another_first},
    meanwhile=lambda state: _MOVES_OF[state.phase][0],
)
