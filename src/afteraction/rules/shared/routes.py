"""The routes by which one team could come to grips with an enemy."""

from collections.abc import Callable, Sequence

from afteraction.engine.table import Table
from afteraction.geometry.across import last_true
from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import gap, length, shortened, within
from afteraction.geometry.obstacle import Obstacle, Segment
from afteraction.geometry.outline import outline
from afteraction.geometry.planner import Planner, first_block
from afteraction.geometry.search import Barrier, Route
from afteraction.model.cached import cached
from afteraction.model.teams import Team
from afteraction.rules.shared.contact import contacts, places_in_contact, places_touching
from afteraction.rules.shared.movement import Surroundings

_STRIDE = 2_000
"""Micrometres between the places that are tried, when a base must stop short."""


class Approach:
    """Plans charges of at most `limit` for one base in one position, and remembers what it found.

    If some parts of an enemy are `best_to_touch`, a route that reaches one comes before any shorter one.
    """

    def __init__(
        self,
        table: Table,
        team: Team,
        base: Base,
        limit: int,
        barriers: Sequence[Barrier],
        best_to_touch: Callable[[Team], list[Base]],
    ) -> None:
        self._table = table
        self._team = team
        self._base = base
        self._limit = limit
        self._barriers = barriers
        self._best_to_touch = best_to_touch
        self._around = Surroundings.of(table.state, team)
        self._reaches: dict[str, Route | None] = {}
        self.straight_to: set[str] = set()  # the enemies for which `reach` had no need to search

    @cached
    def _close(self) -> Planner:
        return self._planner(self._limit)

    def learn_from(self, earlier: "Approach") -> None:
        """Take over what is known within one charge, from a plan for the same base among the same neighbours."""
        self._close = earlier._close
        self._reaches = earlier._reaches
        self.straight_to = earlier.straight_to

    def reach(self, enemy: Team) -> Route | None:
        """The shortest route into contact, if it is no longer than a charge."""
        if enemy.id not in self._reaches:
            self._reaches[enemy.id] = self._into_contact(enemy)
        return self._reaches[enemy.id]

    def _into_contact(self, enemy: Team) -> Route | None:
        best: list[Segment] = []
        for part in self._best_to_touch(enemy):
            best += Obstacle(part.x, part.y, outline(self._base, part)).sides()
        route = self._in_one_charge(best) if best else None
        if route is None:
            goals = self._goals(enemy)
            route = self._close.straight_route(goals)
            if route is None:
                route = self._close.searched_route(goals)
            elif not best:
                self.straight_to.add(enemy.id)
            route = self._unless_too_long(route)
        options = self._table.options
        if route is not None and self._table.scenario.terrain and (options.openings or options.across_obstacles):
            # Beside a blank wall or impassable ground, not every goal is known exactly.
            end = self._base.at(route[-1]) if route else self._base
            return route if contacts(self._table, self._team, [enemy], end) else None
        return route

    def up_to(self, friend: Team) -> Route | None:
        """The shortest route to touch a friend, if it is no longer than a charge."""
        return self._in_one_charge(places_touching(self._table, self._team, self._base, friend.base))

    def without_backing_away(self, enemy: Team, route: Route) -> Route:
        """In place of a route to a wall that would leave the base farther from the enemy behind it."""
        nearer = self._in_one_charge(self._goals(enemy, gap(self._base, enemy.base) - GRAIN))
        return self._last_legal(route, self._limit, enemy) if nearer is None else nearer

    def _in_one_charge(self, goals: list[Segment]) -> Route | None:
        return self._unless_too_long(self._close.route(goals))

    def _unless_too_long(self, route: Route | None) -> Route | None:
        return route if route is not None and within(length([self._base.centre, *route]), self._limit) else None

    def route(self, enemy: Team, *, friends: bool = True) -> Route | None:
        """The shortest route into contact, however long; without `friends`, as if they were not there."""
        if contacts(self._table, self._team, [enemy], self._base):
            return ()
        if friends and (route := self.reach(enemy)) is not None:
            return route
        horizon = gap(self._base, enemy.base) + self._table.distance["longest_detour"]
        return self._planner(horizon, friends=friends).route(self._goals(enemy))

    def distance(self, enemy: Team, *, friends: bool = True) -> int | None:
        route = self.route(enemy, friends=friends)
        return None if route is None else length([self._base.centre, *route])

    def charge(self, enemy: Team) -> Route | None:
        """As far towards the enemy as a charge may go."""
        if (route := self.reach(enemy)) is not None:
            return route
        if (route := self.route(enemy)) is None:
            return self.closing_up(enemy)  # friends hold every place beside the enemy
        return self._last_legal(route, self._limit, enemy)

    def closing_up(self, enemy: Team) -> Route | None:
        """Straight for the enemy as if no friend were there, and stopping behind the first that is."""
        if (route := self.route(enemy, friends=False)) is None:
            return None
        limit = self._limit
        if block := first_block(self._base, route, [friend.base for friend in self._around.friends], 0):
            limit = min(limit, int(block[0]))
        return self._last_legal(route, limit, enemy)

    def _last_legal(self, route: Route, limit: int, enemy: Team) -> Route:
        start = self._base.centre
        before = gap(self._base, enemy.base)

        def is_legal(travelled: float) -> bool:
            part = shortened(start, route, int(travelled))
            return not part or (self._close.is_free(part[-1]) and gap(self._base.at(part[-1]), enemy.base) <= before)

        good = limit
        while not is_legal(good):
            good -= _STRIDE
        if good < limit:
            good = int(last_true(is_legal, good, good + _STRIDE)) - 2 * GRAIN
            good = good if is_legal(good) else good + 2 * GRAIN
        return shortened(start, route, good) if good > 4 * GRAIN else ()

    def _planner(self, limit: int, *, friends: bool = True) -> Planner:
        around = self._around
        teams = around.foes + around.friends if friends else around.foes
        solid = [team.base for team in teams] + around.closed
        tolerance = self._table.options.tolerance
        refines = self._table.refines_routes
        return Planner(self._base, limit, solid, around.walls, self._barriers, tolerance, refines=refines)

    def _goals(self, enemy: Team, farthest: int | None = None) -> list[Segment]:
        farthest = self._table.distance["across"] if farthest is None else farthest
        return places_in_contact(self._table, self._team, self._base, enemy.base, farthest)
