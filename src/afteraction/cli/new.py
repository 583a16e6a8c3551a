"""`afteraction new`."""

from importlib.resources import files
from pathlib import Path

import click

from afteraction.cli.common import common_options, reporting
from afteraction.log.disk import write_new
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say


@click.command()
@click.argument("file")
@common_options
def new(file: str) -> None:
    """Write a commented scenario to edit."""
    with reporting(file):
        if Path(file).suffix.lower() in (".jsonl", ".json"):
            raise InputError("a new scenario is TOML; give it a name that ends in .toml")
        try:
            write_new(Path(file), (files("afteraction.cli") / "examples" / "new.toml").read_bytes())
        except FileExistsError:
            raise InputError("it exists, and is left as it is") from None
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}") from None
    click.echo(printable(say("Wrote {file}. Edit it, then run: afteraction play {file}", file=file)))
