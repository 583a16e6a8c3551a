"""The options that say who plays the runs, and for how long."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from afteraction.analysis.simulate import LEAST_WITHIN

F = TypeVar("F", bound=Callable[..., Any])


def play_options(command: F) -> F:
    for option in (
        click.option(
            "--seconds",
            type=click.FloatRange(0, min_open=True),
            metavar="N",
            help="A time limit, at which it gives what it has, with a wider range.",
        ),
        click.option(
            "--within",
            type=click.FloatRange(LEAST_WITHIN, 50),
            metavar="POINTS",
            help="Play until each chance to win is known this closely, at 95%.",
        ),
        click.option(
            "--play",
            multiple=True,
            metavar="[SIDE=]good|default",
            help="Who plays both sides, or one of them. Good play, unless told.",
        ),
    ):
        command = option(command)
    return command
