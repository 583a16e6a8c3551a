"""What-ifs: start a new log from a point of an old one, and compare two logs."""

from typing import NamedTuple

from msgspec.structs import replace

from afteraction.game.dice import Sealed, Seeded
from afteraction.game.game import dice_setup, header, new_log
from afteraction.game.history import History, whole
from afteraction.game.rejudge import rejudge, was_sealed
from afteraction.log.entry import Batch, Entry, chain
from afteraction.log.file import StrPath
from afteraction.log.store import Store
from afteraction.model.errors import InputError
from afteraction.model.events import FORMAT, AnswerAssumed, DiceRolled, Event, Parent
from afteraction.model.language import say


def forked_log(history: History, at: int, dice: Seeded | None, log: StrPath | None) -> tuple[History, Store]:
    """A new log with the line of play that led to seq `at`, and dice of its own."""
    line = history.node_ending_at(at).line()
    whole(history.batches_up_to(line[-1].seq), rejudge)  # on the parent, so that a fault has the parent's seq
    if isinstance(dice, Sealed):
        raise InputError(say("a fork takes typed or seeded dice; it holds rolls that no new seal could vouch for"))
    setup = dice_setup(dice)
    if setup.seed is not None and setup.seed in (history.started.dice.seed, history.secret):
        raise InputError(say("a fork may not use its parent's seed, as it would foresee the parent's dice"))
    parent = Parent(history.batch_at(at).head, at, len(line), _sealed_batches(history, line))
    started = header(replace(history.started, format=FORMAT, dice=setup, id=None, parent=parent))
    batch, data = chain(None, (), [started, *line[0].events[1:]])
    copies = [batch]
    parts = [data]
    for original in line[1:]:
        batch, data = chain(batch, original.commands, original.events, original.entries[0].by)
        copies.append(batch)
        parts.append(data)
    return whole(copies), new_log(log, b"".join(parts))


def _sealed_batches(history: History, line: list[Batch]) -> int:
    on_line = {batch.first for batch in line}
    return sum(batch.first in on_line and was_sealed(history, number) for number, batch in enumerate(history.batches))


class Parting(NamedTuple):
    """After seqs `last` of each log, two lines of play go on with `first` and `second`. None if the tables differ."""

    last: tuple[int, int] | None
    first: list[Entry]
    second: list[Entry]


def parting(one: History, other: History) -> Parting:
    """Event by event, so that it does not matter whether moves were made one at a time, by `auto` or assumed."""
    first, second = (
        [entry for batch in history.line for entry in batch.entries if not isinstance(entry.event, AnswerAssumed)]
        for history in (one, other)
    )
    if _table(one) != _table(other):
        return Parting(None, first, second)
    shared = 1
    while shared < min(len(first), len(second)) and _substance(first[shared]) == _substance(second[shared]):
        shared += 1
    return Parting((first[shared - 1].seq, second[shared - 1].seq), first[shared:], second[shared:])


def _table(history: History) -> object:
    return replace(history.scenario, title="", meta={})


def _substance(entry: Entry) -> Event:
    """The same faces are the same roll, whoever threw them."""
    return replace(entry.event, drawn=False) if isinstance(entry.event, DiceRolled) else entry.event
