"""`afteraction demo`."""

from importlib.resources import as_file, files

import click

from afteraction.cli.common import common_options, json_option
from afteraction.cli.play import play


@click.command()
@click.option("--seed", metavar="TEXT", default="bocage", show_default=True, help="Another seed gives another fight.")
@click.option("--log", metavar="FILE", help="Keep the log here, to replay or audit. The file must be new.")
@json_option
@common_options
@click.pass_context
def demo(ctx: click.Context, seed: str, log: str | None, as_json: bool) -> None:
    """Play a bundled assault to its end, and tell what happens."""
    with as_file(files("afteraction.scenario") / "examples" / "demo.toml") as path:
        ctx.invoke(play, source=str(path), seed=seed, auto=True, log=log, as_json=as_json)
