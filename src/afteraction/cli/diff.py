"""`afteraction diff`."""

from typing import Any

import click

from afteraction.cli.common import common_options, echo_json, json_option, reporting, warn_if_torn
from afteraction.game.fork import parting
from afteraction.game.history import History, replay
from afteraction.log.entry import Entry
from afteraction.model.language import printable, say
from afteraction.scenario.notation import notation
from afteraction.text.narrate import narrate
from afteraction.text.phrases import STATUSES, losses, place, standing
from afteraction.text.summary import state_summary


@click.command()
@click.argument("a")
@click.argument("b")
@json_option
@common_options
def diff(a: str, b: str, as_json: bool) -> None:
    """Show where two logs part, and how their results differ."""
    one, other = _read(a, as_json), _read(b, as_json)
    last, first, second = parting(one, other)
    sides = ("A", a, one, first), ("B", b, other, second)
    teams = _teams(one, other)
    if as_json:
        logs = {label.lower(): _side(history, rest) for label, _, history, rest in sides}
        echo_json({"same": not (first or second), "last_shared": last, **logs, "teams": list(teams)})
        return
    if not (first or second):
        click.echo(say("The two logs have the same line of play."))
        if one.head != other.head:
            click.echo(say("They differ only in such things as notes, undone moves, titles or the source of dice."))
        return
    if last:
        click.secho(say("They part after seq {a} of A and seq {b} of B.", a=last[0], b=last[1]), bold=True)
        click.echo(standing(one.state_at(last[0])))
    else:
        click.secho(say("They begin from different tables."), bold=True)
    for label, name, history, rest in sides:
        click.secho(f"\n{label}: {printable(name)}", bold=True)
        with reporting(name):
            told = _next_steps(history, rest) if last else []
        for line in [*told, standing(history.state), *losses(history.state)]:
            click.echo(f"  {line}".rstrip())
    if teams:
        click.secho(f"\n{say('Teams that end differently')}:", bold=True)
        for name, (here, there) in teams.items():
            click.echo(printable(f"  {name}: A {here}; B {there}"))


def _read(log: str, as_json: bool) -> History:
    with reporting(log, as_json):
        history = replay(log)
    warn_if_torn(log, history.torn, history.seq)
    return history


def _next_steps(history: History, rest: list[Entry]) -> list[str]:
    if not rest:
        return [say("It goes no further."), ""]
    moments = history.moments_of(history.batch_at(rest[0].seq))
    return [*(line for moment in moments if moment.seq >= rest[0].seq for line in narrate(moment)), ""]


def _side(history: History, rest: list[Entry]) -> dict[str, Any]:
    commands = history.batch_at(rest[0].seq).commands if rest else ()
    moves = [notation(command, history.scenario.units) for command in commands]
    return {"seq": rest[0].seq if rest else None, "moves": moves, **state_summary(history.state), "head": history.head}


def _teams(*histories: History) -> dict[str, tuple[str, ...]]:
    ends = [
        {
            team.id: say(STATUSES[team.status])
            + (f" ({place(team.base.centre, history.scenario.units)})" * (team.status != "removed"))
            for team in history.state.teams
        }
        for history in histories
    ]
    pairs = {name: tuple(end.get(name, say("none")) for end in ends) for name in ends[0] | ends[1]}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
