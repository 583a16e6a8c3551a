"""The shortest slide of one base to some goal, round obstacles."""

from collections.abc import Iterable, Sequence

from afteraction.geometry.base import GRAIN, Base, Point
from afteraction.geometry.cluster_search import ClusterSearch
from afteraction.geometry.crowd import Crowd
from afteraction.geometry.measure import Spot, foot, not_far
from afteraction.geometry.obstacle import ROUNDING, Obstacle, Segment, near, span, uncovered
from afteraction.geometry.search import Barrier, Route, Search, Solids, TooManyLegs, rounded
from afteraction.geometry.sketch import cannot_reach

# These choose only how the work is done. The routes are the same whatever their values.
MANY = 60
"""With more obstacles than this, it pays to try a sketch first, and to find the free parts of goals by clusters."""

VERY_MANY = 250
"""With more obstacles than this, a long search is quicker by clusters."""

PATIENCE = 400_000_000
"""Divided by the square of the obstacles and goals: how many legs the plain search gets before clusters take over."""


class Planner:
    """Routes of at most `limit` for one base. It passes no `solid`, and ends on no `solid` or `passable`."""

    def __init__(
        self,
        mover: Base,
        limit: int,
        solid: Sequence[Base],
        passable: Sequence[Base] = (),
        barriers: Iterable[Barrier] = (),
        tolerance: int = 0,
    ) -> None:
        self.start: Spot = mover.centre
        self.limit = limit + 2 * GRAIN
        by_base = {solid[n]: Obstacle.facing(mover, solid[n]) for n in not_far(mover, solid, self.limit)}
        self._solids = Solids(mover, by_base, barriers)
        crossed = [passable[n] for n in not_far(mover, passable, self.limit)]
        # A base that begins deep in a solid may slide out of it, but may not stop there.
        self.occupied = [
            obstacle if obstacle.give == ROUNDING else Obstacle.facing(mover, base, tolerance)
            for base, obstacle in by_base.items()
        ]
        self.occupied += [Obstacle.facing(mover, base, tolerance) for base in crossed]
        self._occupants = [*by_base, *crossed]
        self._crowd: Crowd | None = None

    def route(self, goals: Sequence[Segment]) -> Route | None:
        """To the nearest free point of any goal segment."""
        start = self.start
        measured = [(span(start, spot := foot(*start, *goal)), spot, goal) for goal in goals]
        measured = [entry for entry in measured if entry[0] <= self.limit]
        if not measured:
            return None
        spot = min(measured)[1]
        if self.is_free(spot) and self.is_clear(spot):
            return rounded([start, spot])
        free = self._free_parts([goal for _, _, goal in measured])
        return self._search(free) if free else None

    def is_free(self, spot: Spot) -> bool:
        return not any(o.cut(spot, spot, o.give) for o in near(self.occupied, spot, spot))

    def is_clear(self, spot: Spot) -> bool:
        """Whether a straight slide to `spot` meets nothing solid."""
        return not self._solids.in_the_way(self.start, spot)

    def _search(self, goals: Sequence[Segment]) -> Route | None:
        solids = self._solids
        if len(solids.obstacles) <= MANY:
            return Search(solids, goals, self.limit).route()
        if cannot_reach(solids, goals, self.limit):
            return None
        if len(solids.obstacles) <= VERY_MANY:
            return Search(solids, goals, self.limit).route()
        try:
            return Search(solids, goals, self.limit).route(PATIENCE / (len(solids.obstacles) + len(goals)) ** 2)
        except TooManyLegs:
            return ClusterSearch(solids, goals, self.limit).route()

    def _free_parts(self, goals: Sequence[Segment]) -> list[Segment]:
        free: list[Segment] = []
        if self._crowd is None and len(goals) > MANY and len(self.occupied) > MANY:
            self._crowd = Crowd(self._solids.mover, self._occupants, self.occupied)
        for goal in goals:
            free += self._crowd.uncovered(goal) if self._crowd else uncovered(goal, self.occupied)
        return free


def first_block(mover: Base, route: Sequence[Point], others: Sequence[Base], graze: int) -> tuple[float, int] | None:
    """How far the base slides before it cuts more than `graze` into one of `others`, and into which."""
    here = mover.centre
    travelled = 0.0
    for there in route:
        leg = span(here, there)
        cuts = []
        # A base that covers the whole leg finds what could be in its way.
        swept = Base((here[0] + there[0]) // 2, (here[1] + there[1]) // 2, *_reach_of(mover, here, there))
        for index in not_far(swept, others, ROUNDING):
            obstacle = Obstacle.facing(mover, others[index])
            if cut := obstacle.cut(here, there, max(obstacle.give, graze) + ROUNDING):
                touch = obstacle.cut(here, there, max(obstacle.give - ROUNDING, graze)) or cut
                cuts.append((travelled + leg * touch[0], index))
        if cuts:
            return min(cuts)
        here = there
        travelled += leg
    return None


def _reach_of(mover: Base, here: Point, there: Point) -> tuple[int, int, int, int]:
    across = abs(mover.ux) + abs(mover.vx) + abs(there[0] - here[0]) // 2
    return across, 0, 0, abs(mover.uy) + abs(mover.vy) + abs(there[1] - here[1]) // 2
