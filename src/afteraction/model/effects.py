"""What a special rule changes, as data."""

from afteraction.model.decision import Test
from afteraction.model.record import Record
from afteraction.model.teams import Score


class Effects(Record, frozen=True):
    """Whatever is not given stays as the ordinary rules have it."""

    hit_score: Score | None = None
    hits_to_stop: int | None = None
    re_roll: tuple[Test, ...] = ()
