"""`afteraction watch`."""

import asyncio
from contextlib import suppress

import click

from afteraction.api.messages import narrated
from afteraction.cli.account import Account
from afteraction.cli.common import common_options, echo_json, reporting, start_logging
from afteraction.game import watch as live
from afteraction.model.language import printable, say
from afteraction.text.log_records import log_event
from afteraction.text.phrases import losses, standing


@click.command()
@click.argument("source", metavar="URL|LOG")
@click.option("--forever", is_flag=True, help="Stay after the assault has ended, for undos and notes.")
@click.option("--json", "as_json", is_flag=True, help="Print each event as a line of JSON.")
@common_options
def watch(source: str, forever: bool, as_json: bool) -> None:
    """Narrate an assault as it is played: a growing log, an assault's link, or a named table's link."""
    # A seat's link holds its token after the #.
    name = source.partition("#")[0] if "://" in source else source
    with reporting(name), suppress(KeyboardInterrupt):
        asyncio.run(_narrate(source, forever, as_json))


def _lost(cause: str) -> None:
    click.echo(printable(say("Lost the stream ({cause}); reconnecting.", cause=cause)), err=True)


async def _narrate(source: str, forever: bool, as_json: bool) -> None:
    logging, account = start_logging(), Account()
    async for moment in live.watch(source, forever=forever, on_lost=_lost):
        if logging:
            log_event(moment)
        if as_json:
            echo_json(narrated(moment))
            continue
        account = account if moment.seq else Account()
        account(moment)
        if moment.state.phase == "Ended" and getattr(moment.event, "phase", None) == "Ended":
            click.echo("\n".join(["", standing(moment.state), *losses(moment.state), ""]))
