"""Default play in a break off: every team that would be caught gets clear, if it can."""

from collections.abc import Iterator
from functools import partial

from afteraction.engine.table import Table
from afteraction.geometry.measure import length, nearest_first, within
from afteraction.geometry.search import Route
from afteraction.model.commands import Answer, Done, Move
from afteraction.model.teams import Team
from afteraction.players.way_out import way_out
from afteraction.rules.shared.movement import Surroundings
from afteraction.rules.v3.break_off import caught
from afteraction.rules.v3.mobility import move_along, move_in_rough_ground, move_in_the_open, rough_ground


def escapes(table: Table) -> Iterator[Answer]:
    """Those nearest the enemy go first, as they have the fewest places to go."""
    state = table.state
    for _, team in nearest_first((found.distance, state.team(found.team)) for found in caught(table)):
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
        rough = [edge for ground in rough_ground(table) for edge in ground.edges]
        attempts += [(in_the_open, solid + rough), (in_rough_ground, solid)] if rough else []
    rounding = partial(move_along, table, team) if table.options.mobility else None
    for move, in_the_way in attempts:
        route = way_out(table, team, around, move, in_the_way, rounding) if move else None
        if route and within(length([team.base.centre, *route]), move_along(table, team, route)):
            return route
    return None
