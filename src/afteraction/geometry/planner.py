"""The shortest slide of one base to some goal, round obstacles."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from afteraction.geometry.base import GRAIN, Base, Point
from afteraction.geometry.measure import Spot, crosses, foot, not_far
from afteraction.geometry.obstacle import ROUNDING, Obstacle, Segment, near, span, uncovered

Route = tuple[Point, ...]
"""Where each leg ends. The start is not listed."""


class Barrier(NamedTuple):
    """A line between two bases that the mover's centre may not cross."""

    start: Point
    end: Point
    between: tuple[Base, Base]

    def bars(self, mover: Base) -> bool:
        """A base that already stands on the line may leave it either way."""
        return span(mover.centre, foot(mover.x, mover.y, self.start, self.end)) > 2 * GRAIN


class _Node(NamedTuple):
    spot: Spot
    travelled: float
    parent: "_Node | None"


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
        self._solid = {solid[n]: Obstacle.facing(mover, solid[n]) for n in not_far(mover, solid, self.limit)}
        self._walls = list(self._solid.values())
        # A base that begins deep in a solid may slide out of it, but may not stop there.
        self.occupied = [
            obstacle if obstacle.give == ROUNDING else Obstacle.facing(mover, base, tolerance)
            for base, obstacle in self._solid.items()
        ] + [Obstacle.facing(mover, passable[n], tolerance) for n in not_far(mover, passable, self.limit)]
        self._barriers = [b for b in barriers if any(base in self._solid for base in b.between) and b.bars(mover)]

    def route(self, goals: Sequence[Segment]) -> Route | None:
        """To the nearest free point of any goal segment."""
        start = self.start
        measured = [(span(start, spot := foot(*start, *goal)), spot, goal) for goal in goals]
        measured = [entry for entry in measured if entry[0] <= self.limit]
        if not measured:
            return None
        spot = min(measured)[1]
        if self.is_free(spot) and not self._in_the_way(start, spot):
            return _rounded(_Node(spot, 0, _Node(start, 0, None)))
        free = [piece for _, _, goal in measured for piece in uncovered(goal, self.occupied)]
        return self._search(free) if free else None

    def is_free(self, spot: Spot) -> bool:
        return not any(o.cut(spot, spot, o.give) for o in near(self.occupied, spot, spot))

    def is_clear(self, spot: Spot) -> bool:
        """Whether a straight slide to `spot` meets nothing solid."""
        return not self._in_the_way(self.start, spot)

    def _in_the_way(self, a: Spot, b: Spot) -> list[Obstacle]:
        for obstacle in near(self._walls, a, b):
            if obstacle.cut(a, b, obstacle.give):
                return [obstacle]
        for barrier in self._barriers:
            if crosses(a, b, barrier.start, barrier.end):
                return [self._solid[base] for base in barrier.between if base in self._solid]
        return []

    def _search(self, goals: list[Segment]) -> Route | None:
        """A* on a lazy visibility graph: an obstacle's corners join it only once it has blocked a leg."""
        queue: list[tuple[float, int, bool, _Node, Spot]] = []
        reached: dict[Spot, _Node] = {}
        remaining: dict[Spot, float] = {}
        met: list[Obstacle] = []
        order = count()

        def offer_corners(node: _Node, obstacle: Obstacle) -> None:
            for corner in obstacle.tangents(*node.spot):
                so_far = node.travelled + span(node.spot, corner)
                if so_far <= self.limit and corner not in reached:
                    if corner not in remaining:
                        remaining[corner] = min([span(corner, foot(*corner, *goal)) for goal in goals])
                    if so_far + remaining[corner] <= self.limit:
                        heappush(queue, (so_far + remaining[corner], next(order), False, node, corner))

        def arrive(node: _Node) -> None:
            reached[node.spot] = node
            for goal in goals:
                spot = foot(*node.spot, *goal)
                total = node.travelled + span(node.spot, spot)
                if total <= self.limit:
                    # The head start keeps a needless bend out of an otherwise equal route.
                    heappush(queue, (total - 0.5, next(order), True, node, spot))
            for obstacle in met:
                offer_corners(node, obstacle)

        arrive(_Node(self.start, 0.0, None))
        while queue:
            _, _, is_goal, parent, spot = heappop(queue)
            if not is_goal and spot in reached:
                continue
            blockers = self._in_the_way(parent.spot, spot)
            if not blockers:
                node = _Node(spot, parent.travelled + span(parent.spot, spot), parent)
                if is_goal:
                    return _rounded(node)
                arrive(node)
            for obstacle in blockers:
                if obstacle not in met:
                    met.append(obstacle)
                    for node in reached.values():
                        offer_corners(node, obstacle)
        return None


def _rounded(node: _Node) -> Route:
    points: list[Point] = []
    while node.parent:
        point = round(node.spot[0]), round(node.spot[1])
        if span(point, node.parent.spot) >= 1:
            points.append(point)
        node = node.parent
    return tuple(reversed(points))


def first_block(mover: Base, route: Sequence[Point], others: Sequence[Base], graze: int) -> tuple[float, int] | None:
    """How far the base slides before it cuts more than `graze` into one of `others`, and into which."""
    here, travelled = mover.centre, 0.0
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
        here, travelled = there, travelled + leg
    return None


def _reach_of(mover: Base, here: Point, there: Point) -> tuple[int, int, int, int]:
    across = abs(mover.ux) + abs(mover.vx) + abs(there[0] - here[0]) // 2
    return across, 0, 0, abs(mover.uy) + abs(mover.vy) + abs(there[1] - here[1]) // 2
