"""Each event in plain words. Sentences are made on display, and never stored."""

from collections.abc import Iterator

from afteraction.game.history import Moment
from afteraction.model.errors import LogDamaged
from afteraction.model.language import printable, say
from afteraction.text.sentences import charge, defensive_fire, fourth_edition, hits, outcome, procedure, rolls

_TELLERS = charge.TELLERS | defensive_fire.TELLERS | rolls.TELLERS | hits.TELLERS | outcome.TELLERS | procedure.TELLERS


def narrate(moment: Moment) -> list[str]:
    """The sentences for one event; none for mere bookkeeping. Escape codes in users' text are spelt out."""
    try:
        return [printable(line) for line in _sentences(moment)]
    except (LookupError, TypeError, ValueError):
        raise LogDamaged(moment.seq, say("its event does not fit the assault so far")) from None


def _sentences(moment: Moment) -> Iterator[str]:
    if moment.lapsed:
        yield procedure.lapse(moment.lapsed)
    event = moment.event
    teller = fourth_edition.TELLERS.get((type(event), getattr(event, "rule", ""))) or _TELLERS[type(event)]
    yield from teller(event, moment.state)
    if moment.typed_into:
        yield rolls.typed_in(moment.typed_into)
