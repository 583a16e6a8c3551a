"""The rolls that were typed into a seeded or sealed game. Whoever can foresee its dice can choose when to type."""

from afteraction.game.history import History
from afteraction.model.commands import Face
from afteraction.model.decision import Purpose
from afteraction.model.events import DiceRolled
from afteraction.model.record import Record


class TypedRoll(Record, frozen=True, omit_defaults=False):
    """`undone` is set if it is off the current line of play."""

    seq: int
    round: int
    side: str
    purpose: Purpose
    faces: tuple[Face, ...]
    undone: bool


def typed_rolls(history: History) -> list[TypedRoll]:
    """On every branch."""
    on_the_line = {batch.seq for batch in history.line}
    found = []
    for batch in filter(history.drawn_dice_at, history.batches):
        undone = batch.seq not in on_the_line
        for entry in batch.entries:
            roll = entry.event
            if isinstance(roll, DiceRolled) and not roll.drawn:
                faces = tuple(thrown.face for thrown in roll.dice)
                round_number = history.state_at(entry.seq).round
                found.append(TypedRoll(entry.seq, round_number, roll.side, roll.purpose, faces, undone=undone))
    return found
