"""`afteraction fork`: copy a log up to one point, so that a what-if can go on from there."""

import click

from afteraction.api import notebook
from afteraction.cli.common import common_options, reporting, warn_if_torn
from afteraction.game.dice import Seeded
from afteraction.game.history import replay
from afteraction.model.language import printable, say
from afteraction.text.phrases import standing


@click.command(short_help="Start a what-if from a point of a log.")
@click.argument("log")
@click.argument("newlog")
@click.option(
    "--at", type=click.IntRange(0), metavar="SEQ", help="The end of a batch, on any branch. By default, the last."
)
@click.option("--seed", metavar="TEXT", help="Seed the fork's dice. It never draws from its parent's seed.")
@common_options
def fork(log: str, newlog: str, at: int | None, seed: str | None) -> None:
    """Start a what-if: a new log that goes on from a point of an old one, and names its parent's hash."""
    with reporting(log):
        history = replay(log)
        warn_if_torn(log, history.torn, history.seq)
        dice = None if seed is None else Seeded(seed)
        with notebook.fork(history, history.seq if at is None else at, dice=dice, log=newlog) as game:
            click.echo(standing(game.state))
    click.echo(printable(say("Wrote {file}. Go on with: afteraction play {file}", file=newlog)))
