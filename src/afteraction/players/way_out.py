"""A route on which a team that breaks off is not caught."""

from collections.abc import Callable
from itertools import product

from afteraction.engine.table import Table
from afteraction.geometry.base import Base
from afteraction.geometry.escape import escape
from afteraction.geometry.measure import length, within
from afteraction.geometry.planner import Planner
from afteraction.geometry.search import Route
from afteraction.model.teams import Team
from afteraction.model.units import UNIT
from afteraction.rules.shared.movement import Surroundings
from afteraction.rules.shared.ranges import any_within


def way_out(
    table: Table,
    team: Team,
    around: Surroundings,
    move: int,
    solid: list[Base],
    move_along: Callable[[Route], int] | None,
) -> Route | None:
    """Round what is `solid`. Given how far the team may go along any route, the end is rounded off."""
    threats = [enemy.base for enemy in table.state.assaulting_teams()]
    friends = [friend.base for friend in around.friends]
    tolerance = table.options.tolerance
    # To end on a wall is legal here, but a last resort.
    for not_to_end_on in [friends + around.walls, friends] if around.walls else [friends]:
        planner = Planner(team.base, move, solid, not_to_end_on, tolerance=tolerance, refines=table.refines_routes)
        if route := escape(team.base, planner, move, threats, table.options.break_off_clearance):
            return _to_a_round_place(table, team, planner, route, move_along) if move_along else route
    return None


def _to_a_round_place(
    table: Table, team: Team, planner: Planner, route: Route, move_along: Callable[[Route], int]
) -> Route:
    """A straight move ends, if it can, at a place that a tape can find: in tenths of an inch or a centimetre."""
    step = UNIT[table.scenario.units] // 10
    x, y = route[-1]
    corners = product((x // step * step, -(-x // step) * step), (y // step * step, -(-y // step) * step))
    for place in sorted(corners, key=lambda place: length([place, route[-1]])):
        legal = planner.is_free(place) and planner.is_clear(place)
        in_reach = within(length([team.base.centre, place]), min(planner.limit, move_along((place,))))
        safe = not any_within(team.base.at(place), table.state.assaulting_teams(), table.options.break_off_clearance)
        if legal and in_reach and safe:
            return (place,)
    return route
