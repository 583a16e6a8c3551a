"""Whether two teams are in contact: base to base, or across a wall."""

from collections.abc import Iterable

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.across import faces_across
from afteraction.geometry.base import Base
from afteraction.geometry.measure import far_apart, within
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import those_within

ACROSS = Rule(
    "charge.across",
    "secondary",
    mark(
        'A team that touches a wall or a building is in contact with an enemy within 2"/5 cm that its base '
        "would overlap if it were slid just across."
    ),
    mark("That this counts only for the team that touches the wall is a reading."),
)


def contacts(table: Table, team: Team, enemies: Iterable[Team], base: Base | None = None) -> tuple[str, ...]:
    """The enemies that a team is in contact with; with `base`, if it stood there."""
    base = base or team.base
    tolerance = table.options.tolerance
    walls = [wall for wall in walls_to_fight_across(table, team) if not far_apart(base, wall, tolerance)]
    limit = table.distance["across"] if walls else tolerance
    found = []
    for distance, enemy in those_within(base, enemies, limit):
        if within(distance, tolerance) or any(faces_across(base, wall, enemy.base, tolerance) for wall in walls):
            found.append(enemy.id)
    return tuple(found)


def walls_to_fight_across(table: Table, team: Team) -> tuple[Base, ...]:
    """Where sight is in play, only vehicles fight through a building's blank wall."""
    if table.options.sight and not team.is_vehicle:
        return table.scenario.doors
    return table.scenario.walls
