"""Server-sent events: committed events only, in order, from any point."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing, contextmanager, suppress
from urllib.parse import quote, unquote

from afteraction.api.messages import update
from afteraction.model.errors import AfteractionError, InputError, LogDamaged, Stale, quoted
from afteraction.model.language import Language, say, speaking
from afteraction.server.errors import Busy, Denied, deny
from afteraction.server.hub import Hub
from afteraction.server.room import Room

HEARTBEAT = b": heartbeat\n\n"
_OPENING = b"retry: 1000\n\n"
_CHUNK = 100  # entries in one write, which is the most that a stalled spectator can hold


def check_room_for_one_more(hub: Hub) -> None:
    if hub.streams >= hub.settings.streams:
        raise deny("too-many", say("this server holds at most {limit} streams open", limit=hub.settings.streams))


@contextmanager
def counted(hub: Hub) -> Iterator[None]:
    hub.streams += 1
    try:
        yield
    finally:
        hub.streams -= 1


@contextmanager
def watching(room: Room) -> Iterator[None]:
    room.watchers += 1
    try:
        yield
    finally:
        room.watchers -= 1


@contextmanager
def watching_table(hub: Hub, name: str) -> Iterator[None]:
    hub.table_watchers[name] += 1
    try:
        yield
    finally:
        hub.table_watchers[name] -= 1


def position(last_event_id: str) -> tuple[str, int]:
    """The assault, if it names one, and the seq of an event id."""
    id, _, seq = last_event_id.rpartition(":")
    if not (seq.isascii() and seq.isdecimal() and len(seq) < 17):
        raise InputError(
            say("Last-Event-ID {last_event_id} is no id that this server sent", last_event_id=quoted(last_event_id))
        )
    return unquote(id), int(seq)


def check_reached(room: Room, after: int) -> None:
    if after > room.seq:
        raise Stale(room.seq)


async def _events(
    hub: Hub, room: Room, after: int, language: Language | None, prefix: bytes, following: Callable[[], str | None]
) -> AsyncGenerator[bytes, None]:
    """With a language, one message for each batch, with its state and narration; else one for each stored line."""
    beats = hub.beats
    with watching(room):
        while not hub.closing:
            if after < room.seq and language:
                data = await _batch_after(hub, room, after, language)
                after = room.end_of_batch(after + 1)
                yield b"id: %b%d\ndata: %b\n\n" % (prefix, after, data)
            elif after < room.seq:
                first, after = after + 1, min(room.seq, after + _CHUNK)
                lines = enumerate(room.lines[first : after + 1], first)
                yield b"".join([b"id: %b%d\ndata: %b\n\n" % (prefix, seq, line) for seq, line in lines])
            elif room.gone:
                return
            elif following():
                await room.refresh()  # the last moves here may have gone to another server
                if after == room.seq:
                    return
            elif beats != hub.beats:
                beats = hub.beats
                yield HEARTBEAT
            else:
                await room.bell.next.wait()
                await hub.precedence.give_way_to_tell()


async def _batch_after(hub: Hub, room: Room, after: int, language: Language) -> bytes:
    """A stream has begun its answer, so it cannot be refused, and waits."""
    while True:
        try:
            with speaking(language):
                return await hub.short_reads.read(room, update, room.id, after, room.end_of_batch(after + 1))
        except Busy as busy:
            await asyncio.sleep(busy.retry_seconds)


async def assault_stream(hub: Hub, room: Room, after: int, language: Language | None) -> AsyncGenerator[bytes, None]:
    if hub.streams >= hub.settings.streams:
        return  # others came in while this one was being set up
    with counted(hub), suppress(AfteractionError, Denied):
        yield _OPENING
        async with aclosing(_events(hub, room, after, language, b"", lambda: None)) as chunks:
            async for chunk in chunks:
                yield chunk


async def table_stream(
    hub: Hub, name: str, ids: list[str], id: str | None, after: int, language: Language | None
) -> AsyncGenerator[bytes, None]:
    """Each assault at a table in turn, beginning with `id`. Its event ids are ASSAULT:SEQ."""

    def following() -> str | None:
        known = hub.tables.get(name, ids)
        # The hub's list may be older than the one that this stream began with.
        known = ids if id in ids and id not in known else known
        later = known[known.index(id) + 1 :] if id in known else known[-1:] if id else known
        return later[0] if later else None

    if hub.streams >= hub.settings.streams:
        return
    with watching_table(hub, name), counted(hub), suppress(AfteractionError, Denied):
        yield _OPENING
        while not hub.closing:
            if id is not None and (room := await readable(hub, id)):
                # A position past the end was in an earlier log of this name.
                after, prefix = after if after <= room.seq else -1, f"{quote(id, safe='')}:".encode()
                async with aclosing(_events(hub, room, after, language, prefix, following)) as chunks:
                    async for chunk in chunks:
                        yield chunk
                if room.gone:
                    return
            while following() is None and not hub.closing:
                await hub.tables_bell.next.wait()
                yield HEARTBEAT
            id, after = following(), -1


async def readable(hub: Hub, id: str) -> Room | None:
    """A damaged log must not keep a table's screen from the next assault."""
    while True:
        try:
            return await hub.current(id)
        except Busy as busy:
            await asyncio.sleep(busy.retry_seconds)
        except (Denied, LogDamaged):
            return None
