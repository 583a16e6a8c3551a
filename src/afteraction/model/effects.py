"""What a special rule changes, as data. The built-in rules and a club's own are written in the same terms."""

from typing import Annotated, Literal

from msgspec import Meta

from afteraction.model import limits
from afteraction.model.limits import Length
from afteraction.model.record import Record
from afteraction.model.teams import Rating, Score

ReRolled = Literal["counterattack", "terror", "banzai", "morale", "hit"]
Ignored = Literal["counterattack", "terror", "banzai", "morale", "crew"]
Hits = Annotated[int, Meta(ge=1, le=limits.FIRE_DICE)]


class Effects(Record, frozen=True):
    """Whatever is not given stays as the ordinary rules have it. A test that it `ignores` is passed without a die."""

    hit_score: Score | None = None
    charge: Length | None = None
    tank_assault: Rating | None = None
    assault_save: Score | None = None
    hits_to_stop: Hits | None = None
    re_roll: tuple[ReRolled, ...] = ()
    ignores: tuple[Ignored, ...] = ()


class HouseRule(Effects, frozen=True, kw_only=True):
    """A special rule that a scenario brings with it."""

    text: Annotated[str, Meta(min_length=1, max_length=limits.TEXT)]
