"""The envelope round each event, and the hash chain that joins the envelopes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec

from afteraction.model import limits
from afteraction.model.commands import Command
from afteraction.model.errors import InputError
from afteraction.model.events import Event
from afteraction.model.language import say
from afteraction.model.limits import Name, Seq
from afteraction.model.record import Record

GENESIS = b"0" * 64
OPENER, MIDDLE = b'{"hash":"', b'","entry":'
_ENVELOPE = 100  # bytes round an entry, with room for the BOM and carriage return that a copy may gain

encode = msgspec.json.Encoder().encode


class Entry(Record, frozen=True):
    """A batch's first entry holds its `commands`, `by` and `key`; its last has `end`."""

    seq: Seq
    event: Event
    commands: tuple[Command, ...] = ()
    by: Name | None = None
    key: Name | None = None
    end: bool = False


class Batch(NamedTuple):
    """The entries of one submission, and the hash of the last."""

    entries: tuple[Entry, ...]
    head: str

    @property
    def commands(self) -> tuple[Command, ...]:
        return self.entries[0].commands

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple([entry.event for entry in self.entries])

    @property
    def first(self) -> int:
        return self.entries[0].seq

    @property
    def seq(self) -> int:
        """Where it ends."""
        return self.entries[-1].seq


def chain(
    after: Batch | None,
    commands: Sequence[Command],
    events: Sequence[Event],
    by: str | None = None,
    key: str | None = None,
) -> tuple[Batch, bytes]:
    """The batch that follows `after`, and its lines. Raises `InputError` for one that a reader would refuse."""
    if len(events) > limits.BATCH_EVENTS:
        raise InputError(say("it comes to more than {limit:,} events, the limit", limit=limits.BATCH_EVENTS))
    first, head = (after.seq + 1, after.head.encode()) if after else (0, GENESIS)
    last = first + len(events) - 1
    entries = [Entry(first, events[0], tuple(commands), by, key, first == last)]
    if first < last:
        entries += [Entry(seq, event, (), None, None, seq == last) for seq, event in enumerate(events[1:], first + 1)]
    parts: list[bytes] = []
    for entry in entries:
        body = encode(entry)
        if len(body) + _ENVELOPE > limits.LOG_LINE_BYTES:
            raise InputError(
                say("it takes a line of more than {limit:,} bytes in a log, the limit", limit=limits.LOG_LINE_BYTES)
            )
        head = sha256(head + body).hexdigest().encode()
        parts += OPENER, head, MIDDLE, body, b"}\n"
    return Batch(tuple(entries), head.decode()), b"".join(parts)
