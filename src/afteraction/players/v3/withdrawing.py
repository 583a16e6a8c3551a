"""Default play in a break off: every team that would be caught gets clear, if it can."""

from collections.abc import Iterator

from afteraction.engine.table import Table
from afteraction.geometry.escape import escape
from afteraction.geometry.measure import nearest_first
from afteraction.geometry.planner import Planner
from afteraction.geometry.search import Route
from afteraction.model.commands import Answer, Done, Move
from afteraction.model.teams import Team
from afteraction.rules.shared.movement import Surroundings
from afteraction.rules.v3.break_off import caught, normal_move


def escapes(table: Table) -> Iterator[Answer]:
    """Those nearest the enemy go first, as they have the fewest places to go."""
    state = table.state
    for _, team in nearest_first((found.distance, state.team(found.team)) for found in caught(state)):
        if team.working and team.id not in state.moved and (route := _way_out(table, team)):
            yield Move(team.id, route)
    yield Done()


def _way_out(table: Table, team: Team) -> Route | None:
    around = Surroundings.of(table.state, team)
    move = normal_move(table, team)
    threats = [enemy.base for enemy in table.state.assaulting_teams()]
    solid = [foe.base for foe in around.foes] + around.closed
    friends = [friend.base for friend in around.friends]
    # To end on a wall is legal here, but a last resort.
    for not_to_end_on in [friends + around.walls, friends] if around.walls else [friends]:
        planner = Planner(team.base, move, solid, not_to_end_on, tolerance=table.options.tolerance)
        if route := escape(team.base, planner, move, threats, table.options.break_off_clearance):
            return route
    return None
