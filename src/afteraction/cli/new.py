"""`afteraction new`."""

from importlib.resources import files
from pathlib import Path

import click

from afteraction.cli.common import common_options, reporting
from afteraction.log.disk import write_new
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say
from afteraction.rules.registry import USUAL, names, rule_set_named
from afteraction.scenario.typed_values import spelt_as


def _template(rules: str) -> bytes:
    """The usual one serves a rule set that has none of its own."""
    examples = files("afteraction.scenario") / "examples"
    if (own := examples / f"new-{rules}.toml").is_file():
        return own.read_bytes()
    return (examples / "new.toml").read_bytes().replace(f'rules = "{USUAL}"'.encode(), f'rules = "{rules}"'.encode())


@click.command()
@click.argument("file")
@click.option("--rules", metavar="NAME", default=USUAL, help=f"The rule set. By default, {USUAL}.")
@common_options
def new(file: str, rules: str) -> None:
    """Write a commented scenario to edit."""
    with reporting():
        template = _template(rule_set_named(spelt_as(rules, names())).id)
    with reporting(file):
        if Path(file).suffix.lower() in (".jsonl", ".json"):
            raise InputError("a new scenario is TOML; give it a name that ends in .toml")
        try:
            write_new(Path(file), template)
        except FileExistsError:
            raise InputError("it exists, and is left as it is") from None
        except OSError as error:
            raise InputError(f"cannot write it: {error.strerror}") from None
    click.echo(printable(say("Wrote {file}. Edit it, then run: afteraction play {file}", file=file)))
