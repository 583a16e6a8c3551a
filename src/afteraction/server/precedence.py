"""Commands go first. Everyone shares one event loop, where a hundred cheap answers in a row would keep one waiting."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

from afteraction.server.settings import COMMAND_LEAD_SECONDS, GIVING_WAY_SECONDS, TOLD_AT_ONCE


class Precedence:
    def __init__(self) -> None:
        self._commands = 0
        self._lead_ends = 0.0
        self._may_tell = 0
        self._line = asyncio.Lock()
        self._quiet = asyncio.Event()
        self._quiet_for_threads = Event()
        self._quiet_for_threads.set()

    @contextmanager
    def command(self) -> Iterator[None]:
        self._commands += 1
        self._lead_ends = time.monotonic() + COMMAND_LEAD_SECONDS
        self._may_tell = TOLD_AT_ONCE * self._commands
        self._quiet.clear()
        self._quiet_for_threads.clear()
        try:
            yield
        finally:
            self._commands -= 1
            if not self._commands:
                self._quiet.set()
                self._quiet_for_threads.set()

    async def give_way(self) -> None:
        """Readers pass one at a time, between commands. Neither a slow command nor a run of them holds one for long."""
        latest = time.monotonic() + GIVING_WAY_SECONDS
        async with self._line:
            await asyncio.sleep(0)  # lets the loop see a command that has just come
            if self._commands:
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(latest, self._lead_ends) - time.monotonic()):
                        await self._quiet.wait()

    async def give_way_to_tell(self) -> None:
        """A few streams cost a command little, so they hear of it without waiting for its answer."""
        self._may_tell -= 1
        if self._may_tell < 0:
            await self.give_way()

    def give_way_in_thread(self) -> None:
        """For work that must be done in this process, and so competes for the interpreter's lock."""
        if self._commands:
            self._quiet_for_threads.wait(max(0, self._lead_ends - time.monotonic()))
