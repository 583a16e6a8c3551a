"""`afteraction pipe`."""

import sys
from collections.abc import Iterator

import click

from afteraction.api.calls import answer, read_request
from afteraction.api.messages import Failure, problem, update
from afteraction.api.starting import record_of
from afteraction.cli.common import common_options, echo_json, is_log, start_logging
from afteraction.cli.exits import ending_on_failure
from afteraction.engine.refusal import Refused
from afteraction.game.dice import Sealed, Seeded
from afteraction.game.game import Game, older_revisions
from afteraction.model import limits
from afteraction.model.errors import AfteractionError, InputError, LogDamaged
from afteraction.scenario.load import load_scenario
from afteraction.scenario.moves import parse_moves
from afteraction.text.log_records import log_event


@click.command()
@click.argument("source", metavar="SCENARIO|LOG")
@click.option("--seed", metavar="TEXT", help="Draw dice from this seed.")
@click.option("--sealed", is_flag=True, help="Draw dice from a secret that `reveal` publishes.")
@click.option("--log", metavar="FILE", help="Write the log here as play goes. The file must be new.")
@common_options
def pipe(source: str, seed: str | None, sealed: bool, log: str | None) -> None:
    """Embed the engine in another program: JSON Lines on standard input and output.

    The first line out holds the assault so far. Then each line in, such as {"move": "charge r1 g1"} or
    {"type": "auto"}, gets one line out: its events and the open decision, or an error. A line such as
    {"odds": {}} or {"audit": {}} asks about the assault instead.
    """
    try:
        game = _open(source, seed, sealed, log)
    except AfteractionError as error:
        echo_json(Failure(problem(error)))
        sys.exit(1 if isinstance(error, Refused | LogDamaged) else 2)
    with game:
        history = game.history
        if start_logging():
            game.subscribe(ending_on_failure()(log_event), since=0)
        echo_json(update(history, history.id, -1, history.seq))
        for line in _lines():
            echo_json(_answer(game, line))


def _open(source: str, seed: str | None, sealed: bool, log: str | None) -> Game:
    if is_log(source):
        if seed is not None or sealed or log:
            raise InputError("a log is resumed in place, with the dice that it began with")
        return Game.open(source)
    if sealed and seed is not None:
        raise InputError("sealed dice take no seed")
    scenario = load_scenario(source)
    record = record_of(scenario)
    with older_revisions(scenario).hinting():
        parse_moves(record, scenario)  # before a log is made, so that a typo leaves no file behind
    game = Game.start(scenario, dice=Sealed() if sealed else None if seed is None else Seeded(seed), log=log)
    try:
        game.play(record)
    except BaseException:
        game.close()
        raise
    return game


def _lines() -> Iterator[bytes]:
    """The rest of an overlong line is skipped, so that it gets one answer."""
    read = sys.stdin.buffer.readline
    while line := read(limits.FILE_BYTES + 1):
        rest = line
        while len(rest) > limits.FILE_BYTES and not rest.endswith(b"\n"):
            rest = read(limits.FILE_BYTES + 1)
        if line.strip():
            yield line


def _answer(game: Game, line: bytes) -> object:
    try:
        if len(line) > limits.FILE_BYTES:
            raise InputError(f"a line has at most {limits.FILE_BYTES:,} bytes")
        return answer(game, read_request(line))
    except AfteractionError as error:
        return Failure(problem(error, game.history.scenario))
