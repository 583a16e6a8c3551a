"""One assault as a server holds it.

The rules run in worker threads, one at a time for each room. A spectator is only a position in the room's log,
so one that stalls holds no queue and keeps nobody waiting.
"""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

import anyio.to_thread

from afteraction.api.messages import problem, update
from afteraction.engine.refusal import Refused
from afteraction.game.game import Game
from afteraction.log.archive import Seats
from afteraction.log.entry import encode
from afteraction.log.reader import split_lines
from afteraction.log.store import Store
from afteraction.model.errors import LogDamaged
from afteraction.model.language import Language, speaking
from afteraction.server.errors import Denied

T = TypeVar("T")

_KEPT_UPDATES = 32
_READERS = 2  # threads for one room, so that a busy table cannot take them all


class Bell:
    """Wakes everyone who is waiting when it is rung."""

    def __init__(self) -> None:
        self.next = asyncio.Event()

    def ring(self) -> None:
        rung, self.next = self.next, asyncio.Event()
        rung.set()


class Replaced(LogDamaged):
    """The store no longer holds what the room has read."""


class Transcribed:
    """A store that remembers each line, so that streams can send the stored bytes without reading them again."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.seen: list[bytes] = []
        self.appends = 0

    def lines(self, seq: int = 0) -> Iterator[bytes]:
        lines = self._store.lines(max(0, seq - 1))
        # Without this, a batch could be chained on to another log that has taken this one's name.
        if seq and next(lines, b"").strip() != self.seen[seq - 1]:
            raise Replaced(seq - 1, "the log was removed, replaced or cut short")
        for line in lines:
            if text := line.removeprefix(b"\xef\xbb\xbf").strip():
                self.seen[seq : seq + 1] = [text]
                seq += 1
            yield line

    def resume(self, seq: int, size: int, torn: int) -> None:
        self._store.resume(seq, size, torn)

    def append(self, seq: int, data: bytes) -> None:
        self._store.append(seq, data)
        self.appends += 1
        self.seen[seq:] = [line.rstrip() for line in split_lines(data)]

    def secret(self) -> str | None:
        return self._store.secret()

    def keep_secret(self, secret: str) -> None:
        self._store.keep_secret(secret)

    def close(self) -> None:
        self._store.close()


class Room:
    """`seq` is the last event that is stored and may be told. `gone` is set once the log can no longer be followed."""

    def __init__(self, id: str, game: Game, store: Transcribed, seats: Seats) -> None:
        self.id, self.game, self.store, self.lines, self.seats = id, game, store, store.seen, seats
        self.seq = game.history.seq
        self.bell = Bell()
        self.watchers = 0
        self.gone = False
        self.mark: int | None = None
        self._turn = asyncio.Lock()
        self._readers = asyncio.Semaphore(_READERS)
        self._updates: dict[tuple[int, Language], asyncio.Future[bytes]] = {}

    async def change(self, work: Callable[[Game], T]) -> T:
        """Catch up with the store, do some work, and tell the spectators."""
        # Shielded, because a client that hangs up must not leave a stored batch untold.
        return await asyncio.shield(self._change(work))

    async def _change(self, work: Callable[[Game], T]) -> T:
        def caught_up() -> T:
            self.game.refresh()
            return work(self.game)

        async with self._turn:
            try:
                return await in_thread(caught_up)
            except Refused as refused:
                raise Denied(problem(refused, self.game.history.scenario)) from None
            except LogDamaged:
                self.close()
                raise
            finally:
                if self.seq != self.game.history.seq:
                    self.seq = self.game.history.seq
                    self.bell.ring()

    async def read(self, work: Callable[..., T], *arguments: object) -> T:
        """Slow work on what is already stored. It does not keep commands waiting."""
        async with self._readers:
            return await in_thread(work, *arguments)

    async def refresh(self) -> None:
        await self.change(lambda _: None)

    def end_of_batch(self, seq: int) -> int:
        return self.game.history.batch_at(min(seq, self.seq)).seq

    async def batch_after(self, after: int, language: Language) -> bytes:
        """The next batch with its state and narration, worked out once for all who ask."""

        def render() -> bytes:
            with speaking(language):
                return encode(update(self.game.history, self.id, after, self.end_of_batch(after + 1)))

        key = after, language
        if key not in self._updates:
            if len(self._updates) >= _KEPT_UPDATES:
                del self._updates[next(iter(self._updates))]
            self._updates[key] = asyncio.ensure_future(self.read(render))
        return await asyncio.shield(self._updates[key])

    def close(self) -> None:
        self.gone = True
        self.bell.ring()


async def in_thread(work: Callable[..., T], *arguments: object) -> T:
    return await anyio.to_thread.run_sync(partial(work, *arguments))
