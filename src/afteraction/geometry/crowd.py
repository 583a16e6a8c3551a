"""Questions about very many obstacles, answered without asking each."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count

from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.cluster import Cluster
from afteraction.geometry.measure import Spot, reach_of
from afteraction.geometry.obstacle import ROUNDING, Obstacle, Segment, span, uncovered
from afteraction.geometry.outline import Slabs


class Hull:
    """All places where the mover would be on a cluster's box. What cuts a member cuts this at least as deep."""

    def __init__(self, mover: Base, cluster: Cluster) -> None:
        self.first = cluster.first
        self.stop = cluster.stop
        self.x, self.y = cluster.centre
        self._mover = mover
        self.cluster = cluster
        self.halves = [Hull(mover, half) for half in cluster.halves]
        self._singles: list[Hull] | None = None
        ax, ay = cluster.axis
        slabs = []
        for dx, dy in ((ax, ay), (mover.ux, mover.uy), (mover.vx, mover.vy)):
            if size := span((0, 0), (dx, dy)):
                nx = dy / size
                ny = -dx / size
                slabs.append((nx, ny, reach_of(mover, nx, ny) + cluster.reach(nx, ny)))
        self.outline = Slabs(slabs)

    @property
    def singles(self) -> list["Hull"]:
        if self._singles is None:
            self._singles = [Hull(self._mover, single) for single in self.cluster.singles()]
        return self._singles

    def cut(self, a: Spot, b: Spot, shrink: float) -> tuple[float, float] | None:
        return self.outline.cut(a[0] - self.x, a[1] - self.y, b[0] - a[0], b[1] - a[1], shrink)


class Crowd:
    """The obstacles that some bases are to one mover, in their order."""

    def __init__(self, mover: Base, bases: Sequence[Base], obstacles: Sequence[Obstacle]) -> None:
        self.obstacles = obstacles
        self.whole = Hull(mover, Cluster.of([list(dict.fromkeys(base.corners)) for base in bases]))
        self.place = {obstacle: place for place, obstacle in enumerate(obstacles)}
        self._last_cover = 0
        self._overlapped = [obstacle for obstacle in obstacles if obstacle.give > ROUNDING]

    def among(self, may_hold: Callable[[Hull], object]) -> Iterator[int]:
        """The places in `obstacles`, in order, of all but those in a hull that fails the test."""
        hulls = [self.whole]
        while hulls:
            hull = hulls.pop()
            if may_hold(hull):
                if halves := hull.halves:
                    hulls += reversed(halves)
                else:
                    yield from range(hull.first, hull.stop)

    def first_blocking(self, a: Spot, b: Spot) -> Obstacle | None:
        for number in self.among(lambda hull: hull.cut(a, b, ROUNDING)):
            obstacle = self.obstacles[number]
            if obstacle.cut(a, b, obstacle.give):
                return obstacle
        return None

    def uncovered(self, segment: Segment) -> list[Segment]:
        """The parts of a segment where the base could stand, from those few obstacles that decide it."""
        deciding = [*self._overlapped, *self._covering(*segment)]
        free = uncovered(segment, deciding)
        # An end alone is kept as a place only if no obstacle at all is over it.
        if more := [obstacle for end in segment if (end, end) in free for obstacle in self._one_over(end)]:
            return uncovered(segment, dict.fromkeys(deciding + more))
        return free

    def _one_over(self, spot: Spot) -> list[Obstacle]:
        for number in self.among(lambda hull: hull.cut(spot, spot, GRAIN)):
            if self.obstacles[number].cut(spot, spot, GRAIN):
                return [self.obstacles[number]]
        return []

    def _covering(self, a: Spot, b: Spot) -> Iterator[Obstacle]:
        """A sweep from `a` to `b`, which passes over whatever could cover only what is already covered."""
        ahead: list[tuple[float, float, int, Hull | Obstacle]] = []
        order = count(0, -1)  # the newest first, so that the sweep goes down to an obstacle before it looks wider

        def add(part: Hull | Obstacle) -> None:
            if (cut := part.cut(a, b, 0)) and cut[1] > covered:
                heappush(ahead, (cut[0], -cut[1], next(order), part))

        covered = 0.0
        add(self.whole)
        # Segments come in order along a shore, so an edge beside the last that covered one often covers all the next.
        for obstacle in self.obstacles[max(0, self._last_cover - 2) : self._last_cover + 3]:
            add(obstacle)
        while ahead and covered < 1:
            _, minus_leave, _, part = heappop(ahead)
            if -minus_leave <= covered:
                continue
            if isinstance(part, Hull):
                for smaller in part.halves or self.obstacles[part.first : part.stop]:
                    add(smaller)
            elif part.give == ROUNDING and part.cut(a, b, GRAIN):
                covered = -minus_leave
                self._last_cover = self.place[part]
                yield part
