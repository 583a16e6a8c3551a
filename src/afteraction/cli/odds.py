"""`afteraction odds`."""

import click
from msgspec import UNSET
from msgspec.structs import replace

from afteraction.analysis.odds import SEED
from afteraction.api import odds as chances
from afteraction.auditing.verdict import audit, audit_record
from afteraction.cli.common import common_options, echo_json, echo_lines, is_log, json_option, reporting, warn_if_torn
from afteraction.cli.running import run_options, running
from afteraction.game.dice import Seeded
from afteraction.model.errors import InputError, LogDamaged
from afteraction.model.language import printable
from afteraction.scenario.load import load_scenario
from afteraction.text.odds import section_lines
from afteraction.text.phrases import standing


@click.command(short_help="Work out the chances, from any point of an assault.")
@click.argument("source", metavar="SCENARIO|LOG")
@click.option(
    "--at",
    type=click.IntRange(0),
    metavar="SEQ",
    help="The end of a batch; 0 is the start. By default, where play stands.",
)
@click.option("--seed", metavar="TEXT", default=SEED, help="Another seed plays other runs.")
@run_options()
@json_option
@common_options
def odds(source: str, at: int | None, seed: str, runs: int, workers: int | None, as_json: bool) -> None:
    """Work out the chances: exactly for the round in hand, and by default play for the whole assault.

    A scenario's record is played first. At a decision, the choices are compared.
    """
    with reporting(source, as_json):
        verdict = audit(source) if is_log(source) else audit_record(load_scenario(source), dice=Seeded(seed))
        if fault := verdict.fault:
            raise LogDamaged(fault.seq, fault.cause)
        history = verdict.history
        assert history
        if verdict.stopped and at is None:
            stop = verdict.breaches[-1]
            raise InputError(f"line {stop.line}: the record cannot be played on: {printable(stop.breaches[0].message)}")
        warn_if_torn(source, history.torn, history.seq)
        with running(workers) as means:
            found = chances.odds(history, chances.OddsQuery(at, runs, seed), **means)
    if as_json:
        echo_json(replace(found, sections=UNSET))
    else:
        click.secho(standing(history.state_at(found.seq)), bold=True)
        echo_lines(found.warnings)
        echo_lines(section_lines(found.sections or []))
