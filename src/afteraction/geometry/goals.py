"""The segments on which a route may end."""

from collections.abc import Sequence
from math import inf

from afteraction.geometry.cluster import Cluster
from afteraction.geometry.measure import Spot, foot
from afteraction.geometry.obstacle import Segment, span

_MANY = 40  # with more, clusters find the nearest sooner than measuring to each


class Goals:
    """Several searches may share them, and what has been measured."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        self.segments = segments
        self._distances: dict[Spot, float] = {}
        self._clustered: tuple[Cluster, list[int]] | None = None

    @property
    def cluster(self) -> Cluster:
        return self._in_clusters()[0]

    def numbers_in(self, cluster: Cluster) -> list[int]:
        """The places in `segments` of those in some part of the whole cluster."""
        return self._in_clusters()[1][cluster.first : cluster.stop]

    def _in_clusters(self) -> tuple[Cluster, list[int]]:
        if self._clustered is None:
            self._clustered = Cluster.of_scattered(self.segments)
        return self._clustered

    def distance(self, spot: Spot) -> float:
        """To the nearest."""
        if spot not in self._distances:
            many = len(self.segments) > _MANY
            self._distances[spot] = self._by_clusters(spot) if many else _least(spot, self.segments)
        return self._distances[spot]

    def _by_clusters(self, spot: Spot) -> float:
        best = inf
        clusters = [(0.0, self.cluster)]
        while clusters:
            distance, cluster = clusters.pop()
            if distance >= best:
                continue
            if cluster.halves:
                measured = [(half.distance(spot), half) for half in cluster.halves]
                clusters += measured if measured[0][0] > measured[1][0] else reversed(measured)
            else:
                best = min(best, _least(spot, [self.segments[number] for number in self.numbers_in(cluster)]))
        return best


def _least(spot: Spot, segments: Sequence[Segment]) -> float:
    x, y = spot
    return min([span(spot, foot(x, y, start, end)) for start, end in segments])
