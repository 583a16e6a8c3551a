"""The `afteraction` command. Each subcommand is imported only when it is run."""

import io
import os
import sys
from importlib import import_module

import click

from afteraction.cli.common import common_options

COMMANDS = (
    "demo",
    "new",
    "play",
    "replay",
    "audit",
    "ask",
    "odds",
    "fork",
    "diff",
    "render",
    "serve",
    "watch",
    "pipe",
    "schema",
    "rules",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            from afteraction.model.errors import unknown

            ctx.fail(str(unknown("command", cmd_name, COMMANDS)))
        command: click.Command = getattr(import_module(f"afteraction.cli.{cmd_name}"), cmd_name)
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="afteraction", prog_name="afteraction")
@common_options
def cli() -> None:
    """Play, replay and audit Flames of War (3rd edition) assaults. Start with `afteraction demo`.

    Exit status: 0 fine; 1 a breach, or a log that fails its checks; 2 input that cannot be used.
    This project is unofficial, and is no substitute for the rulebook.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output on Windows would otherwise be in a code page that lacks most letters.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        cli(prog_name="afteraction")
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
