"""The enemies that are near what a team shot at this turn."""

from afteraction.engine.table import Table
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import any_within


def its_targets(state: State, team: Team) -> list[Team] | None:
    """The teams and markers of the platoon that the team shot at, if that binds it now."""
    if state.round > 1 or not team.shot_at:
        return None
    return [other for other in state.teams if other.platoon == team.shot_at and (other.living or other.marker)]


def near_its_targets(table: Table, team: Team, enemies: list[Team]) -> list[Team]:
    """Those of `enemies` that the team may head for."""
    targets = its_targets(table.state, team)
    if targets is None:
        return enemies
    return [enemy for enemy in enemies if any_within(enemy.base, targets, table.distance["shot_at"])]
