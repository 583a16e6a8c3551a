"""Marking what has befallen a team or a platoon: Destroyed, Bailed Out or Pinned Down."""

from collections.abc import Iterable

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.model.events import PlatoonPinned, Range, TeamDestroyed
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.v3 import passengers

WRECK = Rule("mark.wreck", "book", mark("Destroyed armour stays on the table as a wreck."))
REMOVE = Rule("mark.remove", "book", mark("Any other Destroyed team leaves the table."))


def destroy(play: Play, team: Team, rule: Rule | None = None, caught: Range | None = None) -> None:
    """With any passengers."""
    rule = rule or (WRECK if team.armour else REMOVE)
    play.emit(TeamDestroyed(team.id, team.remains, rule.id, caught))
    passengers.lose_with(play, team)


def pin(play: Play, platoons: Iterable[str], rule: Rule) -> None:
    for platoon in platoons:
        if platoon not in play.state.pinned:
            play.emit(PlatoonPinned(platoon, rule.id))
