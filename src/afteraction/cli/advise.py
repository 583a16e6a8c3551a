"""`afteraction advise`."""

import click
from msgspec import UNSET
from msgspec.structs import replace

from afteraction.analysis.simulate import SEED
from afteraction.api.advice import advice_report
from afteraction.api.odds import OddsQuery
from afteraction.api.runs import players
from afteraction.cli.asked_point import at_option, history_of
from afteraction.cli.common import common_options, echo_json, echo_lines, json_option, reporting
from afteraction.cli.play_options import play_options
from afteraction.cli.running import run_options, running
from afteraction.model.language import printable, say
from afteraction.text.moves import with_names
from afteraction.text.odds import section_lines
from afteraction.text.phrases import standing


@click.command(short_help="Rank the answers to the open decision.")
@click.argument("source", metavar="SCENARIO|LOG")
@at_option
@click.option("--seed", metavar="TEXT", default=SEED, help="Another seed plays other runs.")
@play_options
@run_options()
@json_option
@common_options
def advise(
    source: str,
    at: int | None,
    seed: str,
    play: tuple[str, ...],
    within: float | None,
    seconds: float | None,
    runs: int | None,
    workers: int | None,
    as_json: bool,
) -> None:
    """Rank the answers to the open decision, by playing each of them out on the same dice.

    A scenario's record is played first. Nothing is stored.
    """
    with reporting(source, as_json):
        history = history_of(source, at, seed)
        playing = players(play, history.scenario.sides)
        query = OddsQuery(seq=at, seed=seed, runs=runs, within=within, seconds=seconds, play=playing)
        with running(workers) as means:
            found = advice_report(history, query, **means)
    if as_json:
        echo_json(replace(found, section=UNSET))
        return
    click.secho(standing(history.state_at(found.seq)), bold=True)
    echo_lines(found.warnings)
    echo_lines(section_lines([found.section] if found.section else []))
    echo_lines(["", found.why, "", say("The move to play:")])
    echo_lines(f"  {printable(with_names(command, history.scenario))}" for command in found.moves[0].commands)
