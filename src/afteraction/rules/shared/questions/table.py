"""The two sides of a question's table, and words for their teams."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.geometry.measure import gap
from afteraction.model.finding import Finding
from afteraction.model.teams import Team
from afteraction.model.units import show

Answerers = dict[str, Callable[[RuleSet, Table, Any], Ruled]]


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


def distance_in_words(table: Table, team: Team, enemies: list[Team]) -> str:
    return show(min(gap(team.base, enemy.base) for enemy in enemies), table.scenario.units)
