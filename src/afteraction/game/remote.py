"""Read a server's event stream."""

import asyncio
import re
from collections.abc import AsyncGenerator, AsyncIterator, Callable

import httpx
import msgspec

from afteraction.game.follower import Follower
from afteraction.game.history import Moment
from afteraction.model import limits
from afteraction.model.errors import InputError, LogDamaged, quoted
from afteraction.model.language import printable

SILENCE_SECONDS = 45  # three missed heartbeats
_ADDRESS = re.compile(
    r"(?P<root>[^?#]+?)(?:/api)?/(?P<kind>assaults|tables)/(?P<name>[^/?#]+)(?:/stream|/overlay)?/?(?:[?#].*)?"
)


class _Problem(msgspec.Struct):
    code: str
    message: str
    seq: int = 0


class _Failure(msgspec.Struct):
    error: _Problem


async def remote(url: str, forever: bool, on_lost: Callable[[str], object] | None) -> AsyncGenerator[Moment, None]:
    if not (address := _ADDRESS.fullmatch(url)):
        raise InputError("expected the link of an assault (.../assaults/ID) or of a table (.../tables/NAME)")
    stream = f"{address['root']}/api/{address['kind']}/{address['name']}/stream"
    forever = forever or address["kind"] == "tables"
    follower, resume, pause, connected = Follower(), dict[str, str](), 0.0, False
    async with httpx.AsyncClient(timeout=httpx.Timeout(10, read=SILENCE_SECONDS)) as client:
        while True:
            try:
                async with client.stream("GET", stream, headers=resume) as response:
                    if cause := await _refusal(response):
                        raise httpx.TransportError(cause)
                    pause, connected, lines = 0, True, list[bytes]()
                    if follower.over and not forever and follower.reader.next_seq > _backlog(response):
                        return
                    async for id, data in _messages(response):
                        if not lines and id.rpartition(":")[2] == "0":
                            follower = Follower()  # a table has moved on to its next assault
                        lines.append(data + b"\n")
                        # Only a whole batch counts as received, so a cut in the middle of one asks for it again.
                        if data.endswith(b'"end":true}}') or len(lines) > limits.BATCH_EVENTS:
                            for moment in follower.take(lines):
                                yield moment
                            lines, resume = [], {"Last-Event-ID": id}
                            if follower.over and not forever and follower.reader.next_seq > _backlog(response):
                                return
                cause = "the server closed the stream"
            except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
                raise InputError(f"not a usable address: {quoted(error, 200)}") from None
            except httpx.HTTPError as error:
                cause = str(error) or type(error).__name__
                if not connected:
                    raise InputError(f"cannot connect: {quoted(cause, 200)}") from None
            if on_lost and not pause:
                on_lost(cause)
            pause = min(5, 2 * pause or 0.1)
            await asyncio.sleep(pause)


def _backlog(response: httpx.Response) -> int:
    """Where the log ended when the stream opened: an assault that had ended once may since have been undone."""
    seq = response.headers.get("afteraction-seq", "")
    return int(seq) if seq.isdecimal() and len(seq) < 20 else -1


async def _refusal(response: httpx.Response) -> str | None:
    """A cause that may pass; one that will not is raised."""
    status = response.status_code
    if status == 429 or status >= 500:
        return f"the server answered {status}"
    if status == 200 and response.headers.get("content-type", "").startswith("text/event-stream"):
        return None
    try:
        problem = msgspec.json.decode(await anext(response.aiter_bytes(10_000), b""), type=_Failure).error
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise InputError(f"no event stream here (status {status})") from None
    if problem.code == "stale":
        raise LogDamaged(problem.seq + 1, "the log was cut short while it was being watched")
    if problem.code == "damaged":
        raise LogDamaged(problem.seq, printable(problem.message.removeprefix(f"seq {problem.seq}: ")))
    raise InputError(printable(problem.message))


async def _messages(response: httpx.Response) -> AsyncIterator[tuple[str, bytes]]:
    """The id and data of each. httpx would also split lines at Unicode's other separators, which a note may hold."""
    rest, fields = bytearray(), dict[bytes, bytes]()
    async for chunk in response.aiter_bytes():
        *lines, tail = chunk.split(b"\n")
        for line in lines:
            name, _, value = (bytes(rest) + line).rstrip(b"\r").partition(b":")
            rest.clear()
            if name in (b"id", b"data"):
                fields[name] = value.removeprefix(b" ")
            elif not (name or value):
                if b"data" in fields:
                    yield fields.get(b"id", b"").decode("ascii"), fields[b"data"]
                fields = {}
        rest += tail
        if len(rest) > limits.LOG_LINE_BYTES:
            raise InputError(f"a line of the stream is longer than {limits.LOG_LINE_BYTES:,} bytes, the limit")
