"""Print an assault's events as they come, under headings for its rounds and phases, and how it stopped."""

import click
from msgspec.structs import replace

from afteraction.cli.exits import ending_on_failure
from afteraction.engine.refusal import Refused
from afteraction.game.history import History, Moment
from afteraction.model import events as e
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.text.narrate import narrate
from afteraction.text.phrases import PHASES, losses, standing
from afteraction.text.verdict import breach_lines

_COLOURS: dict[type, str] = {
    e.RulingMade: "yellow",
    e.BreachStood: "red",
    e.AssaultWon: "green",
    **dict.fromkeys((e.Undone, e.Redone, e.Switched, e.Noted), "cyan"),
}


class Account:
    """A subscriber. A phase gets its heading only once it has something to tell."""

    def __init__(self) -> None:
        self._heading: tuple[int, str] | None = None

    @ending_on_failure()  # a game would log the error at every event, and play on
    def __call__(self, moment: Moment) -> None:
        lines = narrate(moment)
        event = moment.event
        state = moment.state
        if isinstance(event, e.Started | e.RoundBegan):
            click.echo(("\n" if moment.seq else "") + click.style("\n".join(lines), bold=True))
            return
        if lines and not isinstance(event, e.HistoryEvent) and self._heading != (state.round, state.phase):
            self._heading = state.round, state.phase
            click.secho(f"  {say(PHASES[state.phase])}", fg="blue", bold=True)
        for number, line in enumerate(lines):
            seq = click.style(f"{'' if number else moment.seq:>7}", dim=True)
            click.echo(f"{seq}  {click.style(line, fg=_COLOURS.get(type(event)))}")


def echo_close(history: History, seq: int | None = None) -> None:
    """`seq` is in the last batch of `history`."""
    state = history.state if seq is None else history.state_at(seq)
    if seq is not None and seq != history.seq:
        # In the middle of a batch, the last decision has been answered and the next is yet to be asked.
        state = replace(state, decision=None)
    click.echo()
    click.secho(standing(state), bold=True)
    click.echo("\n".join(losses(state)))
    if seq is None:
        click.echo(say("Receipt: {head}", head=history.head))


def echo_refusal(refused: Refused, scenario: Scenario) -> None:
    for line in breach_lines(refused.breaches, scenario):
        click.echo(f"  {line}")
    if refused.rulable:
        click.secho("  " + say("If that is what happened, `! MOVE # reason` lets it stand as a ruling."), dim=True)
