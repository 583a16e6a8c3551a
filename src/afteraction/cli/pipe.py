"""`afteraction pipe`."""

import sys
from collections.abc import Iterator

import click
import msgspec

from afteraction.api.messages import Failure, Order, Update, foreseen, problem, update
from afteraction.cli.common import common_options, echo_json, is_log, start_logging
from afteraction.cli.exits import ending_on_failure
from afteraction.engine.refusal import Refused
from afteraction.game.dice import Sealed, Seeded
from afteraction.game.game import Game
from afteraction.model import limits
from afteraction.model.errors import AfteractionError, InputError, LogDamaged, Stale, quoted
from afteraction.model.limits import Name, Seq
from afteraction.scenario.load import load_scenario
from afteraction.scenario.moves import parse_moves
from afteraction.scenario.text_files import refuse_utf16
from afteraction.text.log_records import log_event


class Request(Order, kw_only=True):
    """One line of input. `try` stores nothing, and `state_at` asks for the state after a seq instead."""

    expect: Seq | None = None
    key: Name | None = None
    by: Name | None = None
    trial: bool = msgspec.field(default=False, name="try")
    state_at: Seq | None = None


@click.command()
@click.argument("source", metavar="SCENARIO|LOG")
@click.option("--seed", metavar="TEXT", help="Draw dice from this seed.")
@click.option("--sealed", is_flag=True, help="Draw dice from a secret that `reveal` publishes.")
@click.option("--log", metavar="FILE", help="Write the log here as play goes. The file must be new.")
@common_options
def pipe(source: str, seed: str | None, sealed: bool, log: str | None) -> None:
    """Embed the engine in another program: JSON Lines on standard input and output.

    The first line out holds the assault so far. Then each line in, such as {"move": "charge r1 g1"} or
    {"type": "auto"}, gets one line out: its events and the open decision, or an error.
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
        for line in _lines():
            try:
                echo_json(
                    update(history, history.id, -1, history.seq) if line is None else _answer(game, _request(line))
                )
            except AfteractionError as error:
                echo_json(Failure(problem(error, history.scenario)))


def _open(source: str, seed: str | None, sealed: bool, log: str | None) -> Game:
    if is_log(source):
        if seed is not None or sealed or log:
            raise InputError("a log is resumed in place, with the dice that it began with")
        return Game.open(source)
    if sealed and seed is not None:
        raise InputError("sealed dice take no seed")
    scenario = load_scenario(source)
    record = "\n" * (scenario.record_line - 1) + scenario.record
    parse_moves(record, scenario)  # before a log is made, so that a typo leaves no file behind
    game = Game.start(scenario, dice=Sealed() if sealed else None if seed is None else Seeded(seed), log=log)
    try:
        game.play(record)
    except BaseException:
        game.close()
        raise
    return game


def _lines() -> Iterator[bytes | None]:
    """None first, for the greeting. The rest of an overlong line is skipped, so that it gets one answer."""
    yield None
    read = sys.stdin.buffer.readline
    while line := read(limits.FILE_BYTES + 1):
        rest = line
        while len(rest) > limits.FILE_BYTES and not rest.endswith(b"\n"):
            rest = read(limits.FILE_BYTES + 1)
        if line.strip():
            yield line


def _request(line: bytes) -> Request:
    if len(line) > limits.FILE_BYTES:
        raise InputError(f"a line has at most {limits.FILE_BYTES:,} bytes")
    refuse_utf16(line)
    try:
        given = msgspec.json.decode(line.decode("utf-8-sig"))
        if isinstance(given, str):
            return Request(move=given)
        return msgspec.convert({"command": given} if isinstance(given, dict) and "type" in given else given, Request)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(f"cannot read the line: {quoted(error, 200)[1:-1]}") from None


def _answer(game: Game, request: Request) -> Update:
    history = game.history
    if request.state_at is not None:
        if request.command or request.move:
            raise InputError("`state_at` comes without a command")
        return update(history, history.id, request.state_at, request.state_at)
    command, before = request.read(history.scenario), history.seq
    if request.trial:
        if request.expect not in (None, before):
            raise Stale(before)
        return foreseen(history, history.id, game.trial(command))
    batch = game.submit(command, by=request.by, key=request.key, expect=request.expect)
    reply = update(history, history.id, batch.first - 1, batch.seq)
    reply.repeat, reply.more = batch.first <= before, batch.seq < history.seq
    return reply
