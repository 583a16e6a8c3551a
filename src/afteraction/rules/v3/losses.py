"""Marking a team that is Destroyed."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.model.events import Range, TeamDestroyed
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.v3 import passengers

WRECK = Rule("mark.wreck", "book", mark("Destroyed armour stays on the table as a wreck."), name=mark("Wrecks stay"))
REMOVE = Rule("mark.remove", "book", mark("Any other Destroyed team leaves the table."), name=mark("Removing losses"))


def destroy(play: Play, team: Team, rule: Rule | None = None, caught: Range | None = None) -> None:
    """With any passengers."""
    rule = rule or (WRECK if team.armour else REMOVE)
    play.emit(TeamDestroyed(team.id, team.remains, rule.id, caught))
    passengers.lose_with(play, team)
