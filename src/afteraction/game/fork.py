"""What-ifs: start a new log from a point of an old one, and compare two logs."""

from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from afteraction.game.dice import Sealed, Seeded
from afteraction.game.game import Game, dice_setup, header, new_log
from afteraction.game.history import History
from afteraction.game.rejudge import check_playable, was_sealed
from afteraction.log.entry import Batch, Entry, chain
from afteraction.log.file import StrPath
from afteraction.model.errors import InputError
from afteraction.model.events import FORMAT, AnswerAssumed, DiceRolled, Event, Parent


def fork(history: History, at: int, *, dice: Seeded | None = None, log: StrPath | None = None) -> Game:
    """A game with the line of play that led to seq `at`, and dice of its own."""
    line = [node.batch for node in history._end(at).back()][::-1]
    _check_up_to(history, line[-1])
    if isinstance(dice, Sealed):
        raise InputError("a fork takes typed or seeded dice; it holds rolls that no new seal could vouch for")
    setup = dice_setup(dice)
    if setup.seed is not None and setup.seed in (history.started.dice.seed, history._secret):
        raise InputError("a fork may not use its parent's seed, as it would foresee the parent's dice")
    parent = Parent(history._step(at)[0].head, at, len(line), _sealed_batches(history, line))
    started = header(replace(history.started, format=FORMAT, dice=setup, id=None, parent=parent))
    batch, data = chain(None, (), [started, *line[0].events[1:]])
    copy, parts = History(batch), [data]
    for original in line[1:]:
        batch, data = chain(batch, original.commands, original.events, original.entries[0].by)
        copy._add(batch)
        parts.append(data)
    return Game(copy, new_log(log, b"".join(parts)))


def _check_up_to(history: History, last: Batch) -> None:
    """On the parent, so that a fault is named by the parent's seq."""
    earlier = History(history.batches[0])
    for batch in takewhile(lambda batch: batch.first <= last.first, history.batches):
        check_playable(earlier, batch)
        if batch.first:
            earlier._add(batch)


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
