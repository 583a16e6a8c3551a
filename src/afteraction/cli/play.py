"""`afteraction play`: start or resume an assault, and play its moves from files, by default or at a prompt."""

import sys
from typing import NamedTuple

import click

from afteraction.api.summary import summary
from afteraction.auditing.incidents import Incident, incidents
from afteraction.cli.account import Account, echo_close, echo_refusal
from afteraction.cli.common import (
    common_options,
    echo_json,
    is_log,
    json_option,
    naming,
    reporting,
    start_logging,
    warn_if_torn,
)
from afteraction.cli.exits import ending_on_failure
from afteraction.engine.refusal import Refused
from afteraction.game.dice import Sealed, Seeded
from afteraction.game.game import Game, older_revisions
from afteraction.game.older_revisions import OlderRevisions
from afteraction.log.file import FileStore
from afteraction.model.commands import Auto
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say
from afteraction.model.scenario import Scenario
from afteraction.scenario.load import load_scenario
from afteraction.scenario.moves import Line, parse_moves
from afteraction.scenario.text_files import read_text
from afteraction.text.log_records import log_event


class Script(NamedTuple):
    """Moves, each with the name of the file that it came from. Those of a record come first."""

    moves: list[tuple[str, Line]]
    older: OlderRevisions


@click.command()
@click.argument("source", metavar="SCENARIO|LOG")
@click.option("--moves", metavar="FILE", help="Moves to play after the record; - reads standard input.")
@click.option("--seed", metavar="TEXT", help="Draw dice from this seed, so that the game can be repeated.")
@click.option("--sealed", is_flag=True, help="Draw dice from a secret that `reveal` publishes. Needs --log.")
@click.option("--auto", is_flag=True, help="Finish the assault by default play.")
@click.option("--log", metavar="FILE", help="Write the log here as play goes. The file must be new.")
@json_option
@common_options
def play(
    source: str, moves: str | None, seed: str | None, sealed: bool, auto: bool, log: str | None, as_json: bool
) -> None:
    """Play an assault, or resume its log.

    Plays the scenario's record, then --moves, and stops at the first breach. Then --auto finishes the assault,
    a terminal gets a prompt, and anything else stops at the open decision.
    """
    with reporting(source, as_json):
        if is_log(source):
            game, script = _resume(source, moves, seed, log, sealed=sealed)
        else:
            game, script = _start(source, moves, seed, log, sealed=sealed)
        with game:
            if start_logging():
                game.subscribe(ending_on_failure()(log_event), since=0)
            if not as_json:
                game.subscribe(Account(), since=0)
            refused = _play(game, script, quiet=as_json)
            if not refused and auto:
                while game.pending:
                    game.submit(Auto())
            elif not refused and not as_json and moves != "-" and sys.stdin.isatty():
                from afteraction.cli.prompt import prompt

                prompt(game)
        if as_json:
            rulings = [incident for incident in incidents(game.history) if incident.kind == "ruling"]
            echo_json(summary(game.history, rulings + refused))
        elif not refused:
            echo_close(game.history)
            if game.history.started.dice.mode == "sealed" and not game.state.decision and not game.history.secret:
                click.echo(say("The dice are still sealed. Play `reveal` to let an audit check them."))
    sys.exit(1 if refused else 0)


def _start(source: str, moves: str | None, seed: str | None, log: str | None, *, sealed: bool) -> tuple[Game, Script]:
    if sealed and (seed is not None or not log):
        raise click.UsageError("--sealed needs --log, beside which it keeps the secret, and takes no --seed.")
    scenario = load_scenario(source)
    dice: Sealed | Seeded | None = None
    if sealed:
        dice = Sealed()
    elif seed is not None:
        dice = Seeded(seed)
    older = older_revisions(scenario, dice)
    with older.hinting():
        record = [(source, line) for line in parse_moves(scenario.record, scenario, scenario.record_line)]
    script = Script(record + _read_moves(moves, scenario), older)
    return Game.start(scenario, dice=dice, log=log), script


def _resume(source: str, moves: str | None, seed: str | None, log: str | None, *, sealed: bool) -> tuple[Game, Script]:
    if log:
        raise InputError("a log is resumed in place, so --log does not apply; `afteraction fork` makes a copy")
    store = FileStore(source, create=False)
    game = Game.open(store)
    try:
        warn_if_torn(source, game.history.torn, game.history.seq, store.set_aside)
        dice = game.history.started.dice
        if (seed is not None and seed != dice.seed) or (sealed and dice.mode != "sealed"):
            raise InputError(
                f"this log began with {dice.mode} dice, and keeps them; `afteraction fork` takes a new seed"
            )
        scenario = game.history.scenario
        return game, Script(_read_moves(moves, scenario), older_revisions(scenario))
    except BaseException:
        game.close()
        raise


def _read_moves(moves: str | None, scenario: Scenario) -> list[tuple[str, Line]]:
    if moves is None:
        return []
    name = "standard input" if moves == "-" else moves
    with naming(name):
        text = read_text(sys.stdin.buffer if moves == "-" else moves)
        return [(name, line) for line in parse_moves(text, scenario)]


def _play(game: Game, script: Script, *, quiet: bool) -> list[Incident]:
    """The move that was refused, if any."""
    for step, (name, line) in enumerate(script.moves):
        state = game.state
        try:
            with script.older.hinting(step):
                game.submit(line.command)
        except InputError as error:
            raise error.at(line.place).in_file(name) from None
        except Refused as refused:
            if not quiet:
                click.secho(f"\n{printable(name)}: {line.place}", fg="red", bold=True)
                echo_refusal(refused, state.scenario)
            return [
                Incident("breach", None, state.round, state.phase, line.command, refused.breaches, line=line.number)
            ]
    return []
