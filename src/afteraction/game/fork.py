"""What-ifs: start a new log from a point of an old one, and compare two logs."""

from typing import NamedTuple

from msgspec.structs import replace

from afteraction.game.dice import Seeded
from afteraction.game.game import Game, dice_setup, header, new_log
from afteraction.game.history import History
from afteraction.game.rejudge import was_sealed
from afteraction.log.entry import Batch, chain
from afteraction.log.file import StrPath
from afteraction.model.errors import InputError
from afteraction.model.events import FORMAT, Parent


def fork(history: History, at: int, *, dice: Seeded | None = None, log: StrPath | None = None) -> Game:
    """A game with the line of play that led to seq `at`, and dice of its own."""
    line = [node.batch for node in history._end(at).back()][::-1]
    if dice and str(dice.seed) == history.started.dice.seed:
        raise InputError("a fork may not use its parent's seed, as it would foresee the parent's dice")
    parent = Parent(history._step(at)[0].head, at, len(line), _sealed_batches(history, line))
    started = header(replace(history.started, format=FORMAT, dice=dice_setup(dice), id=None, parent=parent))
    batch, data = chain(None, (), [started, *line[0].events[1:]])
    copy, parts = History(batch), [data]
    for original in line[1:]:
        batch, data = chain(batch, original.commands, original.events, original.entries[0].by)
        copy._add(batch)
        parts.append(data)
    return Game(copy, new_log(log, b"".join(parts)))


def _sealed_batches(history: History, line: list[Batch]) -> int:
    on_line = {batch.first for batch in line}
    return sum(batch.first in on_line and was_sealed(history, number) for number, batch in enumerate(history.batches))


class Parting(NamedTuple):
    """Two lines of play share their first `shared` batches, and then go on with `first` and `second`."""

    shared: int
    first: list[Batch]
    second: list[Batch]


def parting(one: History, other: History) -> Parting:
    lines = one.line, other.line
    shared = 0
    if _table(one) == _table(other):
        for a, b in zip(*lines, strict=False):
            if shared and _substance(a) != _substance(b):
                break
            shared += 1
    return Parting(shared, lines[0][shared:], lines[1][shared:])


def _table(history: History) -> object:
    return replace(history.scenario, title="", meta={})


def _substance(batch: Batch) -> list[object]:
    """The same faces are the same roll, whoever threw them."""
    return [replace(event, drawn=False) if hasattr(event, "drawn") else event for event in batch.events]
