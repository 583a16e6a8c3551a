"""Proofs that some legs of a search would change nothing, since the first obstacle in the way of each has been met."""

from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from afteraction.geometry.bays import Bays
from afteraction.geometry.cluster import Cluster
from afteraction.geometry.corners import Corner
from afteraction.geometry.crowd import Crowd, Hull
from afteraction.geometry.measure import Spot
from afteraction.geometry.obstacle import ROUNDING, Obstacle, span
from afteraction.geometry.search import Solids
from afteraction.geometry.sweep import GRAZE, HAIR, Sweep

_FURTHER = 4  # places along a shore: as a search moves on, so does the screen before some cluster


class Doubt(NamedTuple):
    """What a proof for some legs still lacks. A proof for any part of those legs can go on from here.

    `screen` is the place of an obstacle that has been met and blocks every leg. Of the obstacles before it that have
    not been met, only those in `suspects` could block any. The list ends with the first of them.
    """

    screen: int | None
    suspects: list[Hull]


class Screening:
    """An obstacle that has been met stays so, and therefore a proof holds for the rest of the search."""

    def __init__(self, solids: Solids, corners: Sequence[Corner]) -> None:
        self._mover = solids.mover
        self._obstacles = solids.obstacles
        self._crowd = Crowd(solids.mover, list(solids.by_base), solids.obstacles)
        self._bays = Bays(solids.mover, list(solids.by_base))
        self._owner = {corner.spot: self._crowd.place[corner.obstacle] for corner in corners}
        self._is_met = bytearray(len(solids.obstacles))  # bytes, since `find` searches a stretch of them at once
        self._latest = 0  # the place of the last screen for anything
        self._proved: tuple[Spot, Spot, Obstacle] | None = None  # a leg and its screen; its twins often come next
        self._last_screen: dict[Cluster, int] = {}
        self._failed_from: dict[Cluster, deque[Spot]] = defaultdict(lambda: deque(maxlen=4))
        self.unproved = Doubt(None, [self._crowd.whole])

    def meet(self, obstacle: Obstacle) -> None:
        self._is_met[self._crowd.place[obstacle]] = True

    def blocker(self, spot: Spot, end: Spot) -> Obstacle | None:
        """The first obstacle in the way; or, where that has been met, perhaps another that has."""
        if self._proved and span(spot, self._proved[0]) < HAIR and span(end, self._proved[1]) < HAIR:
            return self._proved[2]
        latest = Doubt(self._latest, self.unproved.suspects)
        if self._blocks(self._latest, spot, end) and not self.doubts_leg(spot, end, latest):
            self._proved = spot, end, self._obstacles[self._latest]
            return self._proved[2]
        obstacle = self._crowd.first_blocking(spot, end)
        if obstacle:
            self._latest = self._crowd.place[obstacle]
        return obstacle

    def doubt_of_legs(self, spot: Spot, ends: Cluster, earlier: Doubt, *, to_goals: bool) -> Doubt | None:
        """None if it is proved for every leg from the spot to the cluster."""
        screen = self._screen(spot, ends) if earlier.screen is None else earlier.screen
        if screen is None:
            return earlier
        sweep = Sweep(self._mover, spot, ends)

        def may_cut_short_of_goals(hull: Hull) -> bool:
            return sweep.may_cut(hull) and not self._bays.keeps_to_one_side(spot, ends, hull)

        suspects = self._narrowed(earlier.suspects, screen, may_cut_short_of_goals if to_goals else sweep.may_cut)
        if not suspects or self._screens(self._met_before(suspects[-1]), spot, ends):
            return None
        return Doubt(screen, suspects)

    def doubts_leg(self, spot: Spot, end: Spot, earlier: Doubt) -> bool:
        screen = earlier.screen
        if screen is None:
            # A leg between two corners of a round shore cuts deepest into the edge that is halfway between them.
            screen = (self._owner.get(spot, 0) + self._owner.get(end, 0)) // 2
            if not self._blocks(screen, spot, end):
                return True
            self._latest = screen
        suspects = self._narrowed(earlier.suspects, screen, lambda hull: hull.cut(spot, end, GRAZE))
        return bool(suspects) and not self._blocks(self._met_before(suspects[-1]), spot, end)

    def _narrowed(self, suspects: list[Hull], screen: int, may_cut: Callable[[Hull], object]) -> list[Hull]:
        """Until the first of them is one obstacle that may be cut, or none is left."""
        suspects = suspects.copy()
        unmet = -1
        while suspects:
            hull = suspects.pop()
            if unmet < hull.first:
                unmet = self._is_met.find(0, hull.first, screen)
                if unmet < 0:
                    break
            if unmet < hull.stop and may_cut(hull):
                if hull.stop - hull.first == 1:
                    return [*suspects, hull]
                suspects += reversed(hull.halves or hull.singles)
        return []

    def _met_before(self, suspect: Hull) -> int:
        """On a shore that is its neighbour, which blocks nearly the same legs, and blocks them first."""
        return self._is_met.rfind(1, 0, suspect.first)

    def _screen(self, spot: Spot, ends: Cluster) -> int | None:
        """Legs with no screen are only halved, so none is sought where that is likely to fail."""
        distance = ends.distance(spot)
        if distance < ends.radius:
            return None
        last = self._last_screen.get(ends)
        for place in (self._latest,) if last is None else (last, last + _FURTHER, self._latest):
            if self._screens(place, spot, ends):
                self._latest = self._last_screen[ends] = place
                return place
        failures = self._failed_from[ends]
        if any(span(failure, spot) < distance / 2 for failure in failures):
            return None
        for place in self._crowd.among(partial(self._may_hold_a_screen, spot, ends)):
            if self._screens(place, spot, ends):
                self._latest = self._last_screen[ends] = place
                return place
        failures.appendleft(spot)
        return None

    def _may_hold_a_screen(self, spot: Spot, ends: Cluster, hull: Hull) -> bool:
        a, b, _, _ = ends.corners
        has_met = self._is_met.find(1, hull.first, hull.stop) >= 0
        return has_met and bool(hull.cut(spot, a, ROUNDING) and hull.cut(spot, b, ROUNDING))

    def _screens(self, place: int, spot: Spot, ends: Cluster) -> bool:
        """The shadow of a convex shape is convex, so it holds a box if it holds its corners."""
        a, b, c, d = ends.corners
        blocks = self._blocks
        return blocks(place, spot, a) and blocks(place, spot, b) and blocks(place, spot, c) and blocks(place, spot, d)

    def _blocks(self, place: int, spot: Spot, end: Spot) -> bool:
        """Whether there is an obstacle at that place which has been met, and which blocks the leg."""
        if not (0 <= place < len(self._obstacles) and self._is_met[place]):
            return False
        obstacle = self._obstacles[place]
        return obstacle.cut(spot, end, obstacle.give + HAIR) is not None
