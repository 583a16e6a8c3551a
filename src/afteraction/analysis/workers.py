"""Pools of worker processes, which never outlive the process that made them."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread


@contextmanager
def worker_pool(workers: int, start_method: str | None = None) -> Iterator[Executor]:
    """On leaving, work that has not begun is dropped."""
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context(start_method), _begin_work)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _begin_work() -> None:
    # Ctrl-C reaches every process, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot tell its workers to stop."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
