"""The rules that several answers cite."""

from afteraction.engine.table import Table
from afteraction.rules.v3 import passengers, ratings
from afteraction.rules.v3.special.mounted_assault import MOUNTED_ASSAULT


def rules_of_the_teams(table: Table) -> list[str]:
    """Those that settle how the teams are rated, and what they count as."""
    rules = []
    if table.scenario.mixed_platoons:
        rules.append(ratings.MIXED.id)
    if table.scenario.has_passengers:
        rules.append(passengers.FIGHT.id)
    if any(table.has(team, MOUNTED_ASSAULT) for team in table.state.teams):
        rules.append(MOUNTED_ASSAULT.rule.id)
    return rules
