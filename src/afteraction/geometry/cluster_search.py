"""The same search among very many obstacles, without a look at each leg from each corner to each other."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count, product

from afteraction.geometry.cluster import SLACK, Cluster
from afteraction.geometry.corners import Corner, Corners
from afteraction.geometry.goals import Goals
from afteraction.geometry.measure import Spot, foot
from afteraction.geometry.obstacle import ROUNDING, Obstacle
from afteraction.geometry.screening import Doubt, Screening
from afteraction.geometry.search import HEAD_START, Node, Search, Solids
from afteraction.geometry.sweep import HAIR

_SHORT = 32  # corners


class _Lookout:
    """Nodes within a hair of one spot: where two edges meet, rounding often gives each a corner of its own.

    `travelled` is a hair less than the route to any of them, so that it bounds their legs as if they began at the spot.
    `goals` and `corners` are the ends that no proof ruled out.
    """

    def __init__(self, node: Node) -> None:
        self.spot = node.spot
        self.travelled = node.travelled - 2 * HAIR
        self.nodes = [node]
        self.goals: list[int] = []
        self.corners: list[Corner] = []


class ClusterSearch(Search):
    """It takes the legs that `Search` takes, in the same order, except for some that would change nothing.

    A leg changes nothing if its corner has been reached, or if the first obstacle in its way has been met. Legs wait in
    fans: all those from one lookout to a cluster of corners or goals. When a fan's turn comes it is dropped if all its
    legs are of that kind, and is halved if not.
    """

    def __init__(self, solids: Solids, goals: Goals, limit: int) -> None:
        super().__init__(solids, goals, limit)
        self._corners = Corners(solids.mover, solids.obstacles)
        self._screening = Screening(solids, self._corners.listed)
        self._is_open = bytearray(len(self._corners.listed))  # its obstacle is met, and it is not reached
        self._lookouts: dict[Spot, _Lookout] = {}
        # The least length of a route through the fan; a number that breaks ties; whether its ends are goals; the fan.
        self._fans: list[tuple[float, int, bool, _Lookout, Cluster, Doubt]] = []
        self._order = count()
        self._waiting_for_cluster: dict[Cluster, list[tuple[_Lookout, Doubt]]] = defaultdict(list)
        self._waiting_for_corner: dict[int, list[tuple[_Lookout, Doubt]]] = defaultdict(list)

    def in_the_way(self, a: Spot, b: Spot) -> list[Obstacle]:
        obstacle = self._screening.blocker(a, b)
        return [obstacle] if obstacle else self.solids.barring(a, b)

    def arrive(self, node: Node) -> None:
        self.reached[node.spot] = node
        for place in self._corners.at[node.spot]:
            self._is_open[place] = False
        lookout = self._lookouts.get(node.spot)
        if lookout and lookout.travelled + HAIR <= node.travelled:
            lookout.nodes.append(node)
            self.offer_goals(node, lookout.goals)
            for corner in lookout.corners:
                self._offer_corner(node, corner)
        else:
            lookout = _Lookout(node)
            x, y = node.spot
            self._lookouts.update(dict.fromkeys(product((x - 1, x, x + 1), (y - 1, y, y + 1)), lookout))
            self._add_goals(lookout, self.goals.cluster, self._screening.unproved)
            self._add_corners(lookout, self._corners.whole, self._screening.unproved)

    def meet(self, obstacle: Obstacle) -> None:
        self._screening.meet(obstacle)
        for place in self._corners.of[obstacle]:
            if self._corners.listed[place].spot in self.reached:
                continue
            self._is_open[place] = True
            for lookout, doubt in self._waiting_for_corner.pop(place, ()):
                self._open_corner(lookout, self._corners.listed[place], doubt)
            clusters: Sequence[Cluster] = [self._corners.whole]
            while clusters:
                cluster = clusters[0] if place < clusters[0].stop else clusters[1]
                for lookout, doubt in self._waiting_for_cluster.pop(cluster, ()):
                    self._add_corners(lookout, cluster, doubt)
                clusters = cluster.halves

    def has_legs(self) -> bool:
        """First it opens every fan that could hold the next leg."""
        while self._fans and (not self.legs or self._fans[0][0] <= self.legs[0][0]):
            _, _, to_goals, lookout, ends, doubt = heappop(self._fans)
            if to_goals:
                self._open_goals(lookout, ends, doubt)
            else:
                self._open_corners(lookout, ends, doubt)
        return bool(self.legs)

    def _add_goals(self, lookout: _Lookout, goals: Cluster, doubt: Doubt) -> None:
        least = lookout.travelled + goals.distance(lookout.spot) - HEAD_START
        if least <= self.limit:
            heappush(self._fans, (least, next(self._order), True, lookout, goals, doubt))

    def _open_goals(self, lookout: _Lookout, goals: Cluster, earlier: Doubt) -> None:
        doubt = self._screening.doubt_of_legs(lookout.spot, goals, earlier, to_goals=True)
        if doubt is None:
            return
        for half in goals.halves:
            self._add_goals(lookout, half, doubt)
        if not goals.halves:
            for number in self.goals.numbers_in(goals):
                if self._screening.doubts_leg(lookout.spot, foot(*lookout.spot, *self.goals.segments[number]), doubt):
                    lookout.goals.append(number)
                    for node in lookout.nodes:
                        self.offer_goals(node, [number])

    def _add_corners(self, lookout: _Lookout, corners: Cluster, doubt: Doubt) -> None:
        if self._waits(lookout, corners, doubt):
            return
        distance = corners.distance(lookout.spot)
        if distance < 2 * corners.radius and doubt.screen is None and _is_worth_halving(corners, doubt):
            # So wide a fan seldom has a screen, and its turn would come at once.
            for half in corners.halves:
                self._add_corners(lookout, half, doubt)
        elif not self._corners.has_no_tangent(lookout.spot, corners):
            least = lookout.travelled + distance + self._least_remaining(corners)
            if least <= self.limit:
                heappush(self._fans, (least, next(self._order), False, lookout, corners, doubt))

    def _least_remaining(self, corners: Cluster) -> float:
        return max(0.0, self.goals.distance(corners.centre) - corners.radius - SLACK)

    def _open_corners(self, lookout: _Lookout, corners: Cluster, earlier: Doubt) -> None:
        if self._waits(lookout, corners, earlier):
            return
        doubt = self._screening.doubt_of_legs(lookout.spot, corners, earlier, to_goals=False)
        if doubt is None:
            return
        if _is_worth_halving(corners, doubt):
            for half in corners.halves:
                self._add_corners(lookout, half, doubt)
        else:
            for place in corners.members:
                if self._is_open[place]:
                    self._open_corner(lookout, self._corners.listed[place], doubt)
                else:
                    self._waiting_for_corner[place].append((lookout, doubt))

    def _waits(self, lookout: _Lookout, corners: Cluster, doubt: Doubt) -> bool:
        """With none of the corners open, the fan is set aside until one is."""
        if self._is_open.find(1, corners.first, corners.stop) >= 0:
            return False
        self._waiting_for_cluster[corners].append((lookout, doubt))
        return True

    def _open_corner(self, lookout: _Lookout, corner: Corner, doubt: Doubt) -> None:
        if corner.is_tangent(lookout.spot, HAIR) and self._screening.doubts_leg(lookout.spot, corner.spot, doubt):
            lookout.corners.append(corner)
            for node in lookout.nodes:
                self._offer_corner(node, corner)

    def _offer_corner(self, node: Node, corner: Corner) -> None:
        if corner.is_tangent(node.spot):
            self.offer_corners(node, corner.obstacle, [(corner.number, corner.spot)])


def _is_worth_halving(corners: Cluster, doubt: Doubt) -> bool:
    """Not a short stretch that is nearly straight and has no screen: legs graze it, so its halves have none either."""
    is_grazed = doubt.screen is None and corners.half_width < ROUNDING and len(corners.members) <= _SHORT
    return bool(corners.halves) and not is_grazed
