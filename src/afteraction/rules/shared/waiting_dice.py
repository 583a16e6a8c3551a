"""Moves that are made while a vehicle's die waits, so that several such dice can be rolled together."""

from afteraction.engine import procedure
from afteraction.engine.play import DecisionPoint, Play
from afteraction.model.commands import Charge, Hold, Move, Take


def move_meanwhile(play: Play, command: Charge | Hold | Move | Take, moves: DecisionPoint | None) -> None:
    """`moves` is the decision that may go on, if any."""
    decision = play.state.decision
    assert decision
    if not (moves and type(command) in moves.answers):
        move = str(command.__struct_config__.tag)
        play.refuse(procedure.SEQUENCE, "out-of-turn", move=move, decision=decision.kind, side=decision.side)
    moves.answers[type(command)](play, command)
