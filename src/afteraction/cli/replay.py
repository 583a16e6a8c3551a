"""`afteraction replay`."""

from collections.abc import Callable

import click

from afteraction.cli.account import Account, echo_close
from afteraction.cli.common import common_options, echo_json, json_option, reporting, start_logging, warn_if_torn
from afteraction.game import history as logs
from afteraction.report.records import log_event


@click.command()
@click.argument("log")
@click.option("--to", type=click.IntRange(0), metavar="SEQ", help="Stop after this event.")
@json_option
@common_options
def replay(log: str, to: int | None, as_json: bool) -> None:
    """Check a log's chain, and tell what happened."""
    with reporting(log, as_json):
        history = logs.replay(log)
        warn_if_torn(log, history.torn, history.seq)
        history = history if to is None else history.until(to)
        listeners: list[Callable[[logs.Moment], None]] = [
            *([log_event] if start_logging() else []),
            *([] if as_json else [Account()]),
        ]
        for moment in history.moments() if listeners else ():
            for listener in listeners if to is None or moment.seq <= to else ():
                listener(moment)
        if as_json:
            from afteraction.game.incidents import incidents
            from afteraction.report.summary import summary

            echo_json(summary(history, incidents(history), to))
        else:
            echo_close(history, to)
