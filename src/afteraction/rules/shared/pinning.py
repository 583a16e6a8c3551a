"""Marking a platoon as Pinned Down."""

from collections.abc import Iterable

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.model.events import PlatoonPinned


def pin(play: Play, platoons: Iterable[str], rule: Rule) -> None:
    for platoon in platoons:
        if platoon not in play.state.pinned:
            play.emit(PlatoonPinned(platoon, rule.id))
