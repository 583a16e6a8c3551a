"""What turns one event into sentences, and the pieces that several topics use."""

from collections.abc import Callable, Iterable
from typing import Any

from afteraction.geometry.base import Base
from afteraction.model.events import Barred, Range
from afteraction.model.finding import Finding
from afteraction.model.language import say
from afteraction.model.state import State
from afteraction.model.units import show
from afteraction.rules.registry import rule_set_of
from afteraction.text.phrases import place

Teller = Callable[[Any, State], Iterable[str]]
"""Given an event, and the state just after it."""


def silent(_: object, __: State) -> Iterable[str]:
    return ()


def from_its_fields(template: str) -> Teller:
    def tell(event: Any, state: State) -> Iterable[str]:
        fields = event.__struct_fields__
        yield say(template, **{field: state.names.of_fact(field, getattr(event, field)) for field in fields})

    return tell


def far(distance: int, state: State) -> str:
    return show(distance, state.scenario.units)


def where(base: Base, state: State) -> str:
    return place(base.centre, state.scenario.units)


def between(found: Range, state: State) -> dict[str, str]:
    shown = state.names.team
    return {"team": shown(found.team), "enemy": shown(found.other), "distance": far(found.distance, state)}


def bans(barred: Iterable[Barred], state: State) -> Iterable[str]:
    """Why each of these teams does not roll."""
    rule_set = rule_set_of(state.scenario)
    for ban in barred:
        yield rule_set.message(Finding(ban.rule, ban.reason, {"team": ban.team}), state.scenario.units, state.names)
