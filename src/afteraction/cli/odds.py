"""`afteraction odds`."""

import click
from msgspec import UNSET
from msgspec.structs import replace

from afteraction.analysis.simulate import SEED
from afteraction.api import odds as chances
from afteraction.api.quick_odds import quick_odds
from afteraction.auditing.verdict import audit, audit_record
from afteraction.cli.common import common_options, echo_json, echo_lines, is_log, json_option, reporting, warn_if_torn
from afteraction.cli.running import run_options, running
from afteraction.game.dice import Seeded
from afteraction.model.errors import InputError, LogDamaged
from afteraction.model.language import printable
from afteraction.rules.registry import USUAL
from afteraction.scenario.load import load_scenario
from afteraction.text.odds import section_lines
from afteraction.text.phrases import standing


@click.command(short_help="Work out the chances, from any point of an assault.")
@click.argument("source", metavar="[SCENARIO|LOG]", required=False)
@click.option(
    "--attacker", metavar="TEXT", help='With no file, who attacks: "7 Confident Veteran Rifle/MG, 2 Bazooka".'
)
@click.option("--defender", metavar="TEXT", help="With no file, who defends.")
@click.option("--gap", metavar="LENGTH", help="With no file, how far apart they begin: 3in or 8cm. By default, 2in.")
@click.option("--rules", metavar="NAME", help=f"With no file, the rule set. By default, {USUAL}.")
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
def odds(
    source: str | None,
    attacker: str | None,
    defender: str | None,
    gap: str | None,
    rules: str | None,
    at: int | None,
    seed: str,
    runs: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Work out the chances: exactly for the round in hand, and by default play for the whole assault.

    A scenario's record is played first. At a decision, the choices are compared.
    With no file, give --attacker and --defender, and they are laid out facing each other.
    """
    if source is not None:
        if any(given is not None for given in (attacker, defender, gap, rules)):
            raise click.UsageError(
                "--attacker, --defender, --gap and --rules take the place of a file; give one or the other"
            )
        _of_a_file(source, chances.OddsQuery(at, runs, seed), workers, as_json=as_json)
        return
    if attacker is None or defender is None:
        raise click.UsageError("give a SCENARIO or a LOG, or both --attacker and --defender")
    if at is not None:
        raise click.UsageError("--at names a point in a file, so it does not go with --attacker and --defender")
    with reporting(as_json=as_json), running(workers) as means:
        found = quick_odds(attacker, defender, gap=gap, rules=rules or USUAL, runs=runs, seed=seed, **means)
    _show(found, found.understood, as_json=as_json)


def _of_a_file(source: str, query: chances.OddsQuery, workers: int | None, *, as_json: bool) -> None:
    with reporting(source, as_json):
        verdict = audit(source) if is_log(source) else audit_record(load_scenario(source), dice=Seeded(query.seed))
        if fault := verdict.fault:
            raise LogDamaged(fault.seq, fault.cause)
        history = verdict.history
        assert history
        if verdict.stopped and query.seq is None:
            stop = verdict.breaches[-1]
            raise InputError(f"line {stop.line}: the record cannot be played on: {printable(stop.breaches[0].message)}")
        warn_if_torn(source, history.torn, history.seq)
        with running(workers) as means:
            found = chances.odds(history, query, **means)
    _show(found, [standing(history.state_at(found.seq))], as_json=as_json)


def _show(found: chances.OddsReport, heading: list[str], *, as_json: bool) -> None:
    if as_json:
        echo_json(replace(found, sections=UNSET))
    else:
        click.secho("\n".join(heading), bold=True)
        echo_lines(found.warnings)
        echo_lines(section_lines(found.sections or []))
