"""Pools of worker processes, which never outlive the process that made them."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from itertools import starmap
from threading import Thread
from typing import Any, TypeVar

from afteraction.model.language import Language, speaking, spoken

T = TypeVar("T")


@contextmanager
def worker_pool(workers: int, start_method: str | None = None) -> Iterator[Executor]:
    """On leaving, work that has not begun is dropped."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(start_method), _begin_work)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def in_order(
    executor: Executor | None, work: Callable[..., T], tasks: Iterable[tuple[Any, ...]], *, in_hand: int
) -> Generator[T, None, None]:
    """The result for each task's arguments. Only so many are sent ahead, and closing this drops them."""
    if executor is None:
        yield from starmap(work, tasks)
        return
    sent: deque[Future[T]] = deque()
    try:
        for task in tasks:
            sent.append(executor.submit(_done_in, spoken(), work, *task))
            if len(sent) == in_hand:
                yield sent.popleft().result()
        while sent:
            yield sent.popleft().result()
    finally:
        for future in sent:
            future.cancel()


def _done_in(language: Language, work: Callable[..., T], *arguments: object) -> T:
    with speaking(language):
        return work(*arguments)


def _begin_work() -> None:
    # Ctrl-C reaches every process, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
