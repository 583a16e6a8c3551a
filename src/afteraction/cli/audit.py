"""`afteraction audit`."""

import sys
from pathlib import Path

import click

from afteraction.analysis.impact import impact as impact_of
from afteraction.analysis.luck import luck as luck_of
from afteraction.auditing import verdict as audits
from afteraction.cli.common import (
    common_options,
    echo_json,
    echo_lines,
    is_log,
    json_option,
    reporting,
    start_logging,
    warn_if_torn,
)
from afteraction.cli.running import run_options, running
from afteraction.game.dice import Seeded
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say
from afteraction.scenario.load import load_scenario
from afteraction.text.log_records import log_event
from afteraction.text.odds import impact_sections, impact_summary, luck_lines, luck_summary, section_lines
from afteraction.text.phrases import standing
from afteraction.text.summary import Json
from afteraction.text.verdict import headline, verdict_lines, verdict_summary


@click.command(short_help="Give a verdict on a log, a record or a folder of logs.")
@click.argument("source", metavar="LOG|SCENARIO|FOLDER")
@click.option("--expect", metavar="HASH", help="The receipt that the log should end with.")
@click.option("--log", metavar="FILE", help="Write the log of a scenario's record here. The file must be new.")
@click.option("--seed", metavar="TEXT", help="Draw the dice of a record's bare `roll` lines from this seed.")
@click.option("--impact", is_flag=True, help="For each breach, compare the odds as played and with the legal move.")
@click.option("--luck", is_flag=True, help="Compare each side's dice with what fair dice give.")
@run_options()
@json_option
@common_options
def audit(
    source: str,
    expect: str | None,
    log: str | None,
    seed: str | None,
    impact: bool,
    luck: bool,
    runs: int,
    workers: int | None,
    as_json: bool,
) -> None:
    """Give a verdict on a log, a scenario's record, or every log in a folder.

    Checks the chain, the dice and every rule. For a record, lets each possible move stand and lists every breach.
    """
    with reporting(source, as_json):
        folder = Path(source).is_dir()
        logged = folder or is_log(source)
        if logged and (log or seed is not None):
            raise InputError("--log and --seed apply only to a scenario's record")
        if expect is not None and (folder or not logged):
            raise InputError("--expect applies only to one log")
        if folder and (impact or luck):
            raise InputError("--impact and --luck apply to one log or record")
        if folder:
            sys.exit(_archive(Path(source), as_json))
        if logged:
            verdict = audits.audit(source, expect=expect)
        else:
            verdict = audits.audit_record(load_scenario(source), dice=None if seed is None else Seeded(seed), log=log)
        if history := verdict.history:
            warn_if_torn(source, history.torn, history.seq)
            for moment in history.moments() if start_logging() else ():
                log_event(moment)
        data, lines = _analysis(verdict, impact, luck, runs, workers)
        if as_json:
            echo_json(verdict_summary(verdict) | data)
        else:
            if history and history.scenario.title:
                click.secho(printable(history.scenario.title), bold=True)
            echo_lines(verdict_lines(verdict))
            if history and (logged or log) and not verdict.fault:
                click.echo(say("Receipt: {head}", head=history.head))
                if logged:
                    unchecked = say(
                        "No receipt was given (--expect), so a log cut short or rewritten whole would pass."
                    )
                    click.echo(say("It matches the one expected.") if expect else unchecked)
            echo_lines(lines)
    sys.exit(0 if verdict.clean else 1)


def _analysis(
    verdict: audits.Verdict, impact: bool, luck: bool, runs: int, workers: int | None
) -> tuple[Json, list[str]]:
    data, lines = Json(), list[str]()
    if (history := verdict.history) and impact:
        with running(workers) as means:
            impacts = impact_of(verdict, runs=runs, **means)
        data["impact"] = impact_summary(impacts, history.scenario.units)
        lines += section_lines(impact_sections(impacts, history.scenario.sides, history.scenario.units))
        lines += [] if impacts else ["", say("No rule was broken, so there is no impact to weigh.")]
    if history and luck:
        found = luck_of(history)
        data["luck"] = luck_summary(found)
        lines += ["", *luck_lines(found)]
    return data, lines


def _archive(folder: Path, as_json: bool) -> int:
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() == ".jsonl" and not path.is_dir())
    if not paths:
        raise InputError("there is no log (*.jsonl) in this folder")
    reports, worst = [], 0
    for path in paths:
        name = path.relative_to(folder).as_posix()
        try:
            verdict = audits.audit(path)
        except InputError as error:
            cause = str(error).removeprefix(f"{printable(str(path))}: ")
            worst, report, parts = 1, {"clean": False, "error": cause}, [say("UNREADABLE: {cause}.", cause=cause)]
        else:
            worst, report, parts = max(worst, not verdict.clean), verdict_summary(verdict), [headline(verdict)]
            if history := verdict.history:
                parts += [standing(history.state), *([say("Its last batch is unfinished.")] if history.torn else [])]
                parts += [f"[{key}: {value}]" for key, value in history.scenario.meta.items()]
        if as_json:
            reports.append({"file": printable(name), **report})
        else:
            click.echo(printable(f"{name}: {' '.join(parts)}"))
    if as_json:
        echo_json({"clean": not worst, "logs": reports})
    return int(worst)
