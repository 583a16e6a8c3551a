"""Default play in a break off: every team that would be caught gets clear, if it can."""

from collections.abc import Iterator
from itertools import product

from afteraction.engine.table import Table
from afteraction.geometry.base import Base
from afteraction.geometry.escape import escape
from afteraction.geometry.measure import length, nearest_first, within
from afteraction.geometry.planner import Planner
from afteraction.geometry.search import Route
from afteraction.model.commands import Answer, Done, Move
from afteraction.model.teams import Team
from afteraction.model.units import UNIT
from afteraction.rules.shared.movement import Surroundings
from afteraction.rules.shared.ranges import any_within
from afteraction.rules.v3.break_off import caught
from afteraction.rules.v3.mobility import move_along, move_in_rough_ground, move_in_the_open


def escapes(table: Table) -> Iterator[Answer]:
    """Those nearest the enemy go first, as they have the fewest places to go."""
    state = table.state
    for _, team in nearest_first((found.distance, state.team(found.team)) for found in caught(state)):
        if team.working and team.id not in state.moved and (route := _way_out(table, team)):
            yield Move(team.id, route)
    yield Done()


def _way_out(table: Table, team: Team) -> Route | None:
    """At its full move if that keeps out of rough ground, and otherwise at what it has there."""
    around = Surroundings.of(table.state, team)
    solid = [foe.base for foe in around.foes] + around.closed
    in_the_open = move_in_the_open(table, team)
    in_rough_ground = move_in_rough_ground(table, team)
    attempts = [(in_the_open, solid)]
    if in_rough_ground < in_the_open:
        rough = [edge for ground in table.scenario.terrain if ground.rough for edge in ground.edges]
        attempts += [(in_the_open, solid + rough), (in_rough_ground, solid)] if rough else []
    for move, in_the_way in attempts:
        route = _escape(table, team, move, in_the_way, around) if move else None
        if route and within(length([team.base.centre, *route]), move_along(table, team, route)):
            return route
    return None


def _escape(table: Table, team: Team, move: int, solid: list[Base], around: Surroundings) -> Route | None:
    threats = [enemy.base for enemy in table.state.assaulting_teams()]
    friends = [friend.base for friend in around.friends]
    # To end on a wall is legal here, but a last resort.
    for not_to_end_on in [friends + around.walls, friends] if around.walls else [friends]:
        planner = Planner(team.base, move, solid, not_to_end_on, tolerance=table.options.tolerance)
        if route := escape(team.base, planner, move, threats, table.options.break_off_clearance):
            return _to_a_round_place(table, team, planner, route) if table.options.mobility else route
    return None


def _to_a_round_place(table: Table, team: Team, planner: Planner, route: Route) -> Route:
    """A straight move ends, if it can, at a place that a tape can find: in tenths of an inch or a centimetre."""
    step = UNIT[table.scenario.units] // 10
    x, y = route[-1]
    corners = product((x // step * step, -(-x // step) * step), (y // step * step, -(-y // step) * step))
    for place in sorted(corners, key=lambda place: length([place, route[-1]])):
        legal = planner.is_free(place) and planner.is_clear(place)
        in_reach = within(length([team.base.centre, place]), min(planner.limit, move_along(table, team, [place])))
        safe = not any_within(team.base.at(place), table.state.assaulting_teams(), table.options.break_off_clearance)
        if legal and in_reach and safe:
            return (place,)
    return route
