"""What a player means by pointing at the table. These only propose commands: the rules still judge them."""

from typing import NamedTuple

from afteraction.engine.table import Table
from afteraction.geometry.base import Point
from afteraction.geometry.measure import gap, in_range, length, overlap, within
from afteraction.geometry.obstacle import Obstacle, uncovered
from afteraction.geometry.outline import outline
from afteraction.geometry.planner import Planner
from afteraction.geometry.search import Route
from afteraction.model import commands as c
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.movement import Surroundings
from afteraction.rules.v3.possible_charges import possible_charges

SNAP = 6_000
"""A base dropped this near another, or a wall, is taken to touch it."""


class Reach(NamedTuple):
    enemy: str
    route: Route
    length: int


def reaches(table: Table, team: Team) -> list[Reach]:
    """The enemies that a team could charge into contact, nearest first."""
    decision = table.state.decision
    if not (decision and decision.kind == "charge") or team not in (charges := possible_charges(table)).movers:
        return []
    routes = [(enemy.id, charges.reach(team, enemy)) for enemy in charges.nearby(team)]
    return [Reach(name, route, length([team.base.centre, *route])) for name, route in routes if route is not None]


def snapped(state: State, team: Team, at: Point) -> Point:
    """The nearest free place that touches something, if `at` is near one or on top of something."""
    base, around = team.base.at(at), Surroundings.of(state, team)
    others = [other.base for other in around.friends + around.foes] + around.walls + around.closed
    close = [other for other in others if in_range(base, other, SNAP)]
    if not close:
        return at
    reach = max(team.size) + SNAP
    solid = [Obstacle(other.x, other.y, outline(base, other)) for other in others if in_range(base, other, reach)]
    sides = [side for other in close for side in Obstacle(other.x, other.y, outline(base, other)).sides()]
    route = Planner(base, reach, []).route([piece for side in sides for piece in uncovered(side, solid)])
    return route[-1] if route else at


def dropped(table: Table, team: Team, at: Point) -> c.Charge | c.Move | c.Take:
    """The move that takes a team to about `at`, round whatever is in the way."""
    state = table.state
    kind = state.decision and state.decision.kind
    base = team.base.at(at)
    if kind == "take" and state.vacated:
        return c.Take(team.id, min(state.named(state.vacated), key=lambda enemy: length([at, enemy.base.centre])).id)
    if kind not in ("charge", "withdraw", "consolidate"):
        raise InputError(say("No team moves now."))
    around, end = Surroundings.of(state, team), snapped(state, team, at)
    solid = [other.base for other in around.foes + around.friends * (kind == "charge")] + around.closed
    limit = 2 * length([team.base.centre, end]) + table.distance["charge"]
    route = Planner(team.base, limit, solid).route([(end, end)]) or (end,)
    enemies = possible_charges(table).enemies if kind == "charge" else []
    if not enemies:
        return c.Move(team.id, route)
    enemy = min(enemies, key=lambda enemy: (gap(base, enemy.base), -overlap(base, enemy.base)))
    if within(gap(base, enemy.base), SNAP):
        return c.Charge(team.id, enemy.id)
    # Short of contact, the team is heading for whichever enemy the move brings it straightest towards.
    enemy = max(enemies, key=lambda enemy: gap(team.base, enemy.base) - 1.1 * gap(base, enemy.base))
    return c.Charge(team.id, enemy.id, route)
