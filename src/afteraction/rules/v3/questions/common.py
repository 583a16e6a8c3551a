"""What several answers share."""

from typing import Any

from msgspec.structs import replace

from afteraction.engine.rule_set import RuleSet
from afteraction.engine.table import Table
from afteraction.model.finding import Finding
from afteraction.model.teams import Team
from afteraction.rules.v3 import passengers, ratings
from afteraction.rules.v3.special.mounted_assault import MOUNTED_ASSAULT


def supposing(table: Table, **changes: Any) -> Table:
    return table.at(replace(table.state, **changes))


def attackers(table: Table) -> list[Team]:
    return table.state.fighters(table.state.side)


def defenders(table: Table) -> list[Team]:
    return table.state.fighters(table.state.other_side)


def reason_in_words(rule_set: RuleSet, table: Table, team: Team, reason: str) -> str:
    return rule_set.message(Finding("", reason, {"team": team.name}), table.scenario.units)


def once_each(lines: list[str]) -> list[str]:
    """Teams that were described together share a name, and so a line."""
    return list(dict.fromkeys(lines))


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
