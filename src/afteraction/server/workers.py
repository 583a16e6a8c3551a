"""Heavy reads: each is worked out once, in another process, as a thread of this one would slow every command."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from hashlib import sha256
from typing import Concatenate, ParamSpec, TypeVar, cast

import anyio
import anyio.to_process
from msgspec import Raw

from afteraction.api.messages import Problem
from afteraction.game.history import History
from afteraction.log.entry import encode
from afteraction.model.errors import InputError
from afteraction.model.language import say, spoken
from afteraction.server import jobs
from afteraction.server.errors import Busy, Denied
from afteraction.server.precedence import Precedence
from afteraction.server.room import Room, in_thread
from afteraction.server.settings import JOB_SECONDS, Bounds
from afteraction.server.sharing import Answers, Lane

P = ParamSpec("P")
T = TypeVar("T")

_LAST_LINES = 200  # as a rule, a worker has seen the rest


class Workers:
    """One lane of jobs, with a process for each that is in hand. Answers are in the language of the request."""

    def __init__(self, bounds: Bounds, answers: Answers, precedence: Precedence) -> None:
        self._lane = Lane(bounds)
        self._processes = anyio.CapacityLimiter(bounds.at_once)
        self._answers = answers
        self._precedence = precedence

    async def read(
        self, room: Room, work: Callable[Concatenate[History, P], object], *arguments: P.args, **_: P.kwargs
    ) -> bytes:
        """`work` is given the history as it is now. Its head is in the key, so no answer is ever out of date."""
        end = room.seq + 1

        async def job() -> bytes:
            first = max(0, end - _LAST_LINES)
            try:
                return await self._run(jobs.on_history, first, room.lines[first:end], work, *arguments)
            except jobs.Unseen:
                return await self._run(jobs.on_history, 0, room.lines[:end], work, *arguments)

        return await self._once(room.id, (room.head, work, _digest(arguments)), job)

    async def read_log(
        self, room: Room, work: Callable[Concatenate[bytes, P], object], *arguments: P.args, **_: P.kwargs
    ) -> bytes:
        """The same, for work on the log's bytes."""
        seq = room.seq
        key = room.head, work, _digest(arguments)
        return await self._once(room.id, key, lambda: self._run(work, room.log_up_to(seq), *arguments))

    async def read_stored(
        self,
        mark: Hashable,
        read: Callable[[], bytes],
        work: Callable[Concatenate[bytes, P], object],
        *arguments: P.args,
        **_: P.kwargs,
    ) -> bytes:
        """The same, for a log that has no room. It is read only if `mark` or the arguments are new."""

        async def job() -> bytes:
            return await self._run(work, await in_thread(read), *arguments)

        return await self._once(f"/{work.__name__}", (mark, work, _digest(arguments)), job)

    async def answer(self, work: Callable[P, object], *arguments: P.args, **_: P.kwargs) -> bytes:
        """For work that needs no assault. Each kind of it takes turns as an assault does."""
        owner = f"/{work.__name__}"  # no assault's id has a slash
        return await self._once(owner, (work, _digest(arguments)), lambda: self._run(work, *arguments))

    async def _once(self, owner: str, key: Hashable, job: Callable[[], Awaitable[bytes]]) -> bytes:
        async def in_turn() -> bytes:
            async with self._lane.turn(owner):
                return await job()

        answer = await self._answers.get((key, spoken()), in_turn)
        await self._precedence.give_way()  # all who waited for it wake together
        return answer

    async def _run(self, work: Callable[..., object], *arguments: object) -> bytes:
        try:
            async with asyncio.timeout(JOB_SECONDS):
                answer = await anyio.to_process.run_sync(
                    jobs.run, spoken(), work, *arguments, cancellable=True, limiter=self._processes
                )
        except TimeoutError:
            raise InputError(
                say("This would take the server more than {seconds} seconds.", seconds=JOB_SECONDS)
            ) from None
        except KeyboardInterrupt:  # a worker's own, which came before it could ignore them
            raise Busy from None
        if isinstance(answer, Problem):
            raise Denied(answer)
        return answer


def _digest(arguments: tuple[object, ...]) -> bytes:
    return sha256(encode(arguments)).digest()


def encoded(_shape: type[T], answer: bytes) -> T:
    """JSON that a route can return as it is, while the route's type still describes it."""
    return cast(T, Raw(answer))
