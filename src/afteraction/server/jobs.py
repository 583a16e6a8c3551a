"""What a worker process does: it keeps logs folded, and gives back the bytes of answers. It loads no web framework."""

import os
import signal
import sys
from collections.abc import Callable
from functools import cache
from threading import Timer
from typing import NamedTuple

from afteraction.api import ask, gestures, messages, picture, review
from afteraction.api.messages import Problem, Update, problem
from afteraction.engine.resolve import Resolution
from afteraction.game.dice import from_chance
from afteraction.game.game import Game
from afteraction.game.history import History, fold
from afteraction.log.entry import GENESIS, OPENER, encode
from afteraction.log.reader import Reader
from afteraction.log.store import MemoryStore
from afteraction.model import commands as c
from afteraction.model.errors import AfteractionError
from afteraction.model.language import Language, naming, speaking
from afteraction.server.settings import JOB_SECONDS, WORKER_LOG_BYTES

_NICENESS = 5
_HASH = slice(len(OPENER), len(OPENER) + len(GENESIS))


class Unseen(Exception):
    """This worker needs the log from its first line."""


class _Folded(NamedTuple):
    history: History
    size: int


_folded: dict[str, _Folded] = {}  # by their heads, least recently used first


def run(language: Language, work: Callable[..., object], *arguments: object) -> bytes | Problem:
    _step_back()
    # The server stops a job that runs too long, unless it has been killed itself.
    last_resort = Timer(JOB_SECONDS + 5, os._exit, [1])
    last_resort.start()
    try:
        with speaking(language):
            answer = work(*arguments)
        return answer if isinstance(answer, bytes) else encode(answer)
    except AfteractionError as error:
        with speaking(language):
            return problem(error)
    finally:
        last_resort.cancel()


@cache
def _step_back() -> None:
    # Ctrl-C reaches every process, and only the server should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)


def on_history(first: int, lines: list[bytes], work: Callable[..., object], *arguments: object) -> object:
    """`lines` are the last of a log, from seq `first`. Only those that are new to this worker are folded."""
    history = None
    size = 0
    for index in reversed(range(len(lines))):
        if known := _folded.pop(lines[index][_HASH].decode(), None):
            history, size = known
            lines = lines[index + 1 :]
            break
    if history is None and first:
        raise Unseen
    size += sum(map(len, lines))
    # The server has judged these already.
    news = Reader(history.batches[-1] if history else None).batches(line + b"\n" for line in lines)
    for longer in fold(news, history):
        history = longer
    assert history
    while _folded and size + sum(other.size for other in _folded.values()) > WORKER_LOG_BYTES:
        del _folded[next(iter(_folded))]
    _folded[history.head] = _Folded(history, size)
    return work(history, *arguments)


def overview(history: History, id: str, seated: bool) -> review.Overview:
    return review.overview(history, id, seated=seated)


def events(history: History, id: str, after: int, last: int, with_state: bool) -> Update:
    found = messages.update(history, id, after, last, with_state)
    found.more = last < history.seq
    return found


def reach(history: History, team: str) -> gestures.Reachable:
    return gestures.reach(Game(history, MemoryStore()), team)


def good_moves(history: History, seq: int) -> tuple[c.Command, ...]:
    """What `auto good` comes to after `seq`, where no dice are due."""
    resolution = Resolution(history.engine, history.state_at(seq), from_chance, sealed=False)
    resolution.play(c.Auto("good"))
    return tuple(resolution.commands)


def offline_replay(log: bytes) -> bytes:
    return picture.offline_replay(log).encode()


@naming()
def ruling(kind: str, facts: dict[str, object]) -> ask.Reply:
    return ask.ask(ask.read_question(kind, facts))
