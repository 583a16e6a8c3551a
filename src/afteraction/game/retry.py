"""Tell a retry from another command that was sent with the same key.

A log holds commands resolved and not as they were sent, so the command is resolved again where the batch was made.
"""

from contextlib import suppress

from afteraction.engine.refusal import Refused
from afteraction.engine.resolve import Resolution
from afteraction.game.history import History
from afteraction.game.navigate import navigate
from afteraction.game.rejudge import was_sealed
from afteraction.log.entry import Batch
from afteraction.model import commands as c
from afteraction.model.errors import InputError, KeyReused


def earlier_batch(history: History, command: c.Command, by: str | None, key: str | None) -> Batch | None:
    """The batch that this submission has already made. Raises `KeyReused` if its key made another."""
    batch = history.batch_with_key(by, key)
    if batch:
        check_same_command(history, command, batch)
    return batch


def check_same_command(history: History, command: c.Command, batch: Batch) -> None:
    comes_to = _changes_history_as if isinstance(c.unwrapped(command), c.HistoryCommand) else _plays_as
    with suppress(Refused, InputError):  # then it is not what was accepted
        if comes_to(history, command, batch):
            return
    raise KeyReused(batch.first, history.seq)


def _plays_as(history: History, command: c.Command, batch: Batch) -> bool:
    faces = [die.face for die in _drawn_dice(batch)]

    def as_drawn(*_: object) -> int:
        return int(faces.pop(0)) if faces else 1

    sealed = was_sealed(history, len(history.batches))
    resolution = Resolution(history.engine, history.state_at(batch.first - 1), as_drawn, sealed=sealed)
    resolution.play(command)
    return tuple(resolution.commands) == batch.commands


def _drawn_dice(batch: Batch) -> tuple[c.Die, ...]:
    last = c.unwrapped(batch.commands[-1])
    return last.dice if isinstance(last, c.Roll) and last.drawn else ()


def _changes_history_as(history: History, command: c.Command, batch: Batch) -> bool:
    logged = batch.commands[0]
    if not isinstance(command, c.Ruling):
        # A server makes a ruling of an undo that both sides have agreed on.
        command = c.LetStand(c.unwrapped(command))
        logged = c.unwrapped(logged)
    again, _ = navigate(history.until(batch.first - 1), command, history.secret)
    return logged in (again, c.unwrapped(again))
