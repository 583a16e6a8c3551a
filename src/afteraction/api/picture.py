"""The picture of a table: finished shapes and words, so that a front end needs no rule to draw it."""

from typing import Annotated

from msgspec import Meta, Struct, field

from afteraction.api.state_view import StateView, view_at
from afteraction.auditing.verdict import audit
from afteraction.drawing.frames import Storyboard, storyboard
from afteraction.drawing.offline_replay import page
from afteraction.engine.table import Table
from afteraction.game.history import History, replay
from afteraction.log.file import StrPath
from afteraction.model.errors import Stale
from afteraction.model.limits import Seq
from afteraction.rules.v3.shooting import shots, why_not_fire
from afteraction.text.buttons import label


class PictureQuery(Struct, forbid_unknown_fields=True):
    """The frames past `after`, up to the batch that holds `seq`; by default, all of them."""

    after: Annotated[int, Meta(ge=-1)] = -1
    seq: Seq | None = None


class Showing(Struct):
    """`labels` words each choice, by its notation. `shooters` may give Defensive Fire, each with one of its weapons."""

    storyboard: Storyboard = field(name="film")
    state: StateView
    labels: dict[str, str]
    sealed: bool
    shooters: dict[str, list[str]]


def picture(history: History, query: PictureQuery) -> Showing:
    """Given a `seq`, it draws from its own copy of the log so far, and so play may go on meanwhile."""
    if query.seq is not None:
        history = history.until(query.seq)
    if query.after > history.seq:
        raise Stale(history.seq)
    state = view_at(history, history.seq)
    labels = {}
    shooters = {}
    if pending := state.pending:
        for choice in (pending.default, *pending.choices):
            labels[choice.move] = label(choice.command, history.scenario, pending.kind)
        if pending.kind == "fire":
            shooters = _shooters(history.engine.table(history.state))
    sealed = history.started.dice.mode == "sealed" and not history.secret
    return Showing(storyboard(history, query.after), state, labels, sealed, shooters)


def _shooters(table: Table) -> dict[str, list[str]]:
    found = {}
    for team in table.state.defending_teams():
        if not why_not_fire(table, team):
            found[team.id] = [weapon.name for weapon in dict.fromkeys(team.weapons) if shots(table, team, weapon)]
    return found


def offline_replay(log: StrPath | bytes) -> str:
    """One HTML page that needs no network."""
    return page(replay(log), audit(log))
