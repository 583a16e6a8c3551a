"""The roll for bogging, which may wait until several vehicles have moved."""

from afteraction.engine import procedure
from afteraction.engine.play import DecisionPoint, Play
from afteraction.model.commands import Charge, Hold, Move, Roll, Take
from afteraction.model.phases import Phase
from afteraction.model.state import State
from afteraction.rules.v3 import bogging
from afteraction.rules.v3.break_off import WITHDRAW
from afteraction.rules.v3.charge import CHARGE
from afteraction.rules.v3.consolidate import CONSOLIDATE
from afteraction.rules.v3.mark_destroyed import TAKE

_MOVES_OF: dict[Phase, DecisionPoint] = {
    "ChargeIntoContact": CHARGE,
    "MarkDestroyed": TAKE,
    "BreakOff": WITHDRAW,
    "Consolidate": CONSOLIDATE,
}


def moves_meanwhile(state: State) -> DecisionPoint | None:
    """The decision whose moves may go on while a bogging die is due."""
    is_due = state.decision and state.decision.purpose == "bog"
    return _MOVES_OF.get(state.phase) if is_due and state.scenario.options.remembered_dice else None


def _move_another_first(play: Play, command: Charge | Hold | Move | Take) -> None:
    decision = play.state.decision
    assert decision
    moves = moves_meanwhile(play.state)
    if not (moves and type(command) in moves.answers):
        move = str(command.__struct_config__.tag)
        play.refuse(procedure.SEQUENCE, "out-of-turn", move=move, decision=decision.kind, side=decision.side)
    moves.answers[type(command)](play, command)


BOG_ROLL = DecisionPoint(
    bogging.after_a_correction,
    {Roll: bogging.roll_checks, **dict.fromkeys((Charge, Hold, Move, Take), _move_another_first)},
)
