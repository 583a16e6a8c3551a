"""An assault as a list shows it, in the reader's language."""

from msgspec import Struct
from msgspec.structs import replace

from afteraction.game.history import History, fold
from afteraction.log.archive import TABLE, Card
from afteraction.log.reader import Reader, split_lines
from afteraction.model.errors import AfteractionError, LogDamaged
from afteraction.model.language import printable, say
from afteraction.text.phrases import standing_in, title_of

LISTED_LOG_BYTES = 2_000_000  # of a log whose standing is worked out for the list


class Listed(Struct):
    """`title` and `meta` are as the scenario has them, and `name`, `sides`, `table` and `standing` are fit to show.

    `order` grows with each one that is created. `open` says that a decision waits.
    `last_move` is in seconds since 1970.
    """

    id: str
    title: str
    meta: dict[str, str]
    order: int
    name: str
    sides: list[str]
    table: str | None
    standing: str
    open: bool
    last_move: float | None


class Listing(Struct):
    """Newest first. Send `next` as `before` for the following page."""

    assaults: list[Listed]
    next: int | None


def listed(history: History, id: str, order: int, last_move: float | None) -> Listed:
    scenario = history.scenario
    found = unread(Card(id, scenario.title, scenario.meta, order), standing_in(history), last_move)
    found.name = title_of(scenario)
    found.sides = [printable(side) for side in scenario.sides]
    found.open = history.state.decision is not None and history.secret is None
    return found


def listed_from_log(log: bytes, card: Card, last_move: float | None) -> Listed:
    """A log that cannot be read to its end still gives the names at its beginning."""
    history = None
    instead = None
    try:
        for longer in fold(Reader().batches(split_lines(log))):
            history = longer
            if len(log) > LISTED_LOG_BYTES:
                instead = ""
                break
    except LogDamaged:
        instead = say("Its log is damaged.")
    except AfteractionError:
        instead = say("Its log cannot be read.")
    if history is None:
        return unread(card, instead or "", last_move)
    found = listed(history, card.id, card.order, last_move)
    return found if instead is None else replace(found, standing=instead, open=False)


def unread(card: Card, standing: str, last_move: float | None) -> Listed:
    """For one whose history is not to be had. `standing` may say why."""
    return Listed(
        id=card.id,
        title=card.title,
        meta=card.meta,
        order=card.order,
        name=printable(card.title) or say("Untitled assault"),
        sides=[],
        table=printable(card.meta.get(TABLE, "")) or None,
        standing=standing,
        open=False,
        last_move=last_move,
    )
