"""Going back along a move that has been made."""

from collections.abc import Iterable

from afteraction.geometry.base import Point
from afteraction.geometry.measure import length, shortened
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.movement import Slide, Surroundings

STRIDE = 1_000
"""Micrometres between the places that are tried."""


class Retrace:
    """A team's latest move of this round. A place on it is given by how far back from its end it lies."""

    def __init__(self, state: State, team: Team) -> None:
        path = dict(state.routes).get(team.id, ())
        # After a correction of the table, the team is no longer where that move left it.
        self.path: tuple[Point, ...] = path if path and path[-1] == team.base.centre else (team.base.centre,)
        self.length = length(self.path)
        self._team = team
        self._tolerance = state.scenario.options.tolerance
        self._others = Surroundings.of(state, team).everything()

    def back(self, distance: int) -> Slide:
        return Slide.of(self._team, shortened(self.path[-1], self.path[-2::-1], distance), None)

    def places(self, start: int = 0) -> list[int]:
        return [*range(start, self.length, STRIDE), self.length]

    def first_free(self, distances: Iterable[int]) -> Slide:
        """The first of these places with room for the base; with none, it stays where it is."""
        for distance in distances:
            slide = self.back(distance)
            if not any(slide.lands_on(other, self._tolerance) for other in self._others):
                return slide
        return self.back(0)
