"""Playing a move, trying one, and taking one back."""

from typing import Annotated

from msgspec import Meta, Struct

from afteraction.api.messages import Order, Submission, Update, foreseen, update
from afteraction.game.game import Game
from afteraction.game.history import History
from afteraction.log.entry import Batch
from afteraction.model import commands as c
from afteraction.model.errors import Stale
from afteraction.model.limits import Name, Seq, Text
from afteraction.model.phases import Phase


class Trial(Order, kw_only=True):
    expect: Seq | None = None


class Turn(Trial, kw_only=True):
    """`by` is kept in the log. A `key` that `by` has used before gets the earlier answer again."""

    key: Name | None = None
    by: Name | None = None


class RedoOrder(Struct, forbid_unknown_fields=True):
    expect: Seq
    key: Name | None = None

    def submission(self) -> Submission:
        return Submission(command=c.Redo(), expect=self.expect, key=self.key)


class UndoOrder(RedoOrder):
    """A `reason` makes it a ruling, which is how the referee goes back over dice."""

    steps: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    to: Seq | Phase | None = None
    reason: Text | None = None

    def submission(self) -> Submission:
        back = c.Undo(self.steps, self.to)
        command = back if self.reason is None else c.Ruling(back, self.reason)
        return Submission(command=command, expect=self.expect, key=self.key)


def play(game: Game, assault: str, turn: Turn) -> Update:
    history = game.history
    before = history.seq
    batch = game.submit(turn.read(history.scenario), by=turn.by, key=turn.key, expect=turn.expect)
    return played(history, assault, batch, repeat=batch.first <= before)


def played(history: History, assault: str, batch: Batch, *, repeat: bool, with_state: bool = True) -> Update:
    """The answer to the move that made a batch, or to a `repeat` of that move."""
    reply = update(history, assault, batch.first - 1, batch.seq, with_state=with_state)
    reply.repeat = repeat
    reply.more = batch.seq < history.seq
    return reply


def attempt(game: Game, assault: str, trial: Trial) -> Update:
    """What a move would do. Nothing is stored, and any dice come by chance, never from the seed."""
    history = game.history
    if trial.expect not in (None, history.seq):
        raise Stale(history.seq)
    return foreseen(history, assault, game.trial(trial.read(history.scenario)))
