"""Each event in plain words. Sentences are made on display, and never stored."""

from afteraction.game.history import Moment
from afteraction.model.errors import LogDamaged
from afteraction.model.language import printable
from afteraction.text.sentences import charge, defensive_fire, hits, outcome, procedure, rolls

_TELLERS = charge.TELLERS | defensive_fire.TELLERS | rolls.TELLERS | hits.TELLERS | outcome.TELLERS | procedure.TELLERS


def narrate(moment: Moment) -> list[str]:
    """The sentences for one event; none for mere bookkeeping. Escape codes in users' text are spelt out."""
    try:
        return [printable(line) for line in _TELLERS[type(moment.event)](moment.event, moment.state)]
    except (LookupError, TypeError, ValueError):
        raise LogDamaged(moment.seq, "its event does not fit the assault so far") from None
