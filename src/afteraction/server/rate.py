"""Limit the requests of each address.

Litestar's own limiter decodes and encodes every earlier request of the minute, on the loop that feeds the streams.
"""

import time
from collections.abc import Callable

from litestar.types import ASGIApp, Receive, Scope, Send

from afteraction.model.language import say
from afteraction.server.errors import deny


class Allowance:
    """Each address may spend a minute's requests at once, and earns them back evenly."""

    def __init__(self, a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock = a_minute, clock
        self._left: dict[str, tuple[float, float]] = {}  # requests and when they were counted, least recent first

    def take(self, address: str) -> bool:
        now = self._clock()
        left, then = self._left.pop(address, (self._most, now))
        left = min(self._most, left + (now - then) * self._most / 60)
        self._left[address] = left - (left >= 1), now
        while now - self._left[oldest := next(iter(self._left))][1] > 60:
            del self._left[oldest]
        return left >= 1

    def middleware(self, app: ASGIApp) -> ASGIApp:
        async def limited(scope: Scope, receive: Receive, send: Send) -> None:
            client = scope.get("client")
            if not self.take(client[0] if client else ""):
                raise deny(
                    "too-many", say("this server takes {limit} requests a minute from one address", limit=self._most)
                )
            await app(scope, receive, send)

        return limited
