"""Who is in contact with whom, in the first rank or the second."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.base import Base
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.contact import contacts
from afteraction.rules.shared.openings import parted_by_a_blank_wall
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.v4.roles import enemy_teams, own_teams

CONTACT = Rule(
    "v4.contact",
    "secondary",
    mark(
        "A team is in contact if it touches a living enemy. Failing that, so is infantry that touches infantry of "
        "its own platoon which touches an enemy, and its contacts are that friend's. The working teams in contact "
        "when the charge closes are Assaulting, and stay so for the round."
    ),
    mark(
        "The sources ask for the front edge, and taking any edge is a reading. So is judging contact across a wall "
        "or a wreck as in the 3rd edition."
    ),
    name=mark("Contact and the second rank"),
)


def touched_by(table: Table, team: Team, base: Base | None = None) -> tuple[str, ...]:
    """The enemies that a team of the side whose round it is touches itself; with `base`, if it stood there."""
    return contacts(table, team, enemy_teams(table.state), base)


def comrades(table: Table, team: Team) -> list[Team]:
    """The teams behind which this one could fight in a second rank."""
    if team.kind != "infantry":
        return []
    infantry = [friend for friend in own_teams(table.state) if friend.kind == "infantry"]
    return [friend for friend in infantry if friend.platoon == team.platoon and friend.id != team.id]


def comrades_touched(table: Table, team: Team, base: Base) -> list[Team]:
    touching = those_within(base, comrades(table, team), table.options.tolerance)
    return [friend for _, friend in touching if not parted_by_a_blank_wall(table.scenario, team, base, friend.base)]


def contacts_of(table: Table, team: Team, base: Base | None = None) -> tuple[str, ...]:
    base = base or team.base
    if touched := touched_by(table, team, base):
        return touched
    lent: set[str] = set()
    for friend in comrades_touched(table, team, base):
        lent.update(touched_by(table, friend))
    return tuple(sorted(lent, key=table.scenario.index.__getitem__))


def working_contacts_of(table: Table, team: Team) -> tuple[str, ...]:
    return tuple(name for name in contacts_of(table, team) if table.state.team(name).working)
