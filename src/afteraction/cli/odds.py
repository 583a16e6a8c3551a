"""`afteraction odds`."""

import click
from msgspec import UNSET
from msgspec.structs import replace

from afteraction.analysis.simulate import SEED
from afteraction.api import odds as chances
from afteraction.api.quick_odds import QuickOddsQuery, quick_odds
from afteraction.api.runs import players
from afteraction.cli.asked_point import at_option, history_of
from afteraction.cli.common import common_options, echo_json, echo_lines, json_option, reporting
from afteraction.cli.play_options import play_options
from afteraction.cli.running import run_options, running
from afteraction.rules.registry import USUAL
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
@at_option
@click.option("--seed", metavar="TEXT", default=SEED, help="Another seed plays other runs.")
@play_options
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
    play: tuple[str, ...],
    within: float | None,
    seconds: float | None,
    runs: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Work out the chances: exactly for the round in hand, and by playing out the whole assault many times.

    A scenario's record is played first. At a decision, the choices are compared.
    With no file, give --attacker and --defender, and they are laid out facing each other.
    """
    if source is not None:
        if any(given is not None for given in (attacker, defender, gap, rules)):
            raise click.UsageError(
                "--attacker, --defender, --gap and --rules take the place of a file; give one or the other"
            )
        with reporting(source, as_json):
            history = history_of(source, at, seed)
            playing = players(play, history.scenario.sides)
            query = chances.OddsQuery(seq=at, seed=seed, runs=runs, within=within, seconds=seconds, play=playing)
            with running(workers) as means:
                report = chances.odds(history, query, **means)
        _show(report, [standing(history.state_at(report.seq))], as_json=as_json)
        return
    if attacker is None or defender is None:
        raise click.UsageError("give a SCENARIO or a LOG, or both --attacker and --defender")
    if at is not None:
        raise click.UsageError("--at names a point in a file, so it does not go with --attacker and --defender")
    with reporting(as_json=as_json), running(workers) as means:
        forces = QuickOddsQuery(
            attacker=attacker,
            defender=defender,
            gap=gap,
            rules=rules or USUAL,
            seed=seed,
            runs=runs,
            within=within,
            seconds=seconds,
            play=players(play, ("attacker", "defender")),
        )
        found = quick_odds(forces, **means)
    _show(found, found.understood, as_json=as_json)


def _show(found: chances.OddsReport, heading: list[str], *, as_json: bool) -> None:
    if as_json:
        echo_json(replace(found, sections=UNSET))
    else:
        click.secho("\n".join(heading), bold=True)
        echo_lines(found.warnings)
        echo_lines(section_lines(found.sections or []))
