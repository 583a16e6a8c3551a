"""Workers and a progress bar, for the commands that play many assaults."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import click

from afteraction.analysis.simulate import MOST_RUNS, cores
from afteraction.analysis.workers import worker_pool
from afteraction.model.language import say

F = TypeVar("F", bound=Callable[..., Any])


def run_options(runs: int | None = None) -> Callable[[F], F]:
    def add(command: F) -> F:
        workers = click.option(
            "--workers",
            type=click.IntRange(1, 61),
            metavar="N",
            help="Processes to use. By default, one for each core.",
        )
        count = click.option(
            "--runs",
            type=click.IntRange(1, MOST_RUNS),
            metavar="N",
            default=runs,
            show_default=True,
            help="Assaults to play for each figure.",
        )
        return count(workers(command))

    return add


@contextmanager
def running(workers: int | None) -> Iterator[dict[str, Any]]:
    """The `executor` and `progress` to pass on. The bar shows only on a terminal."""
    with ExitStack() as stack:
        means: dict[str, Any] = {"executor": stack.enter_context(worker_pool(workers or cores()))}
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            # With no thread of its own, the bar is safe to have open while the workers are forked.
            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True, auto_refresh=False))
            task = bar.add_task(say("Playing"), total=None)
            means["progress"] = lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
        yield means
