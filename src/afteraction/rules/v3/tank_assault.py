"""What a team's hit is worth against Top armour."""

from afteraction.engine.table import Table
from afteraction.model.teams import Team


def tank_assault_of(table: Table, team: Team) -> int:
    special = table.best(team, "tank_assault", max)
    return special[0] if special else team.tank_assault
