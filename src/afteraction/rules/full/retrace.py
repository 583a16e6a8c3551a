"""Going back along a move that has been made."""

from collections.abc import Iterable

from afteraction.geometry.base import Point
from afteraction.geometry.measure import length, shortened
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.movement import Slide, Surroundings

STRIDE = 1_000


class Retrace:
    """A team's latest move of this round. A place on it is given by how far back from its end it lies."""

    def __init__(self, state: State, team: Team) -> None:
        path = dict(state.full.routes).get(team.id, ())
        # After a correction of the table, the team is no longer where that move left it.
        self.path: tuple[Point, ...] = path if path and path[-1] == team.base.centre else (team.base.centre,)
        self.length = length(self.path)
        self._team, self._tolerance = team, state.scenario.options.tolerance
        around = Surroundings.of(state, team)
        self._others = [other.base for other in around.friends + around.foes] + around.walls + around.closed

    def back(self, distance: int) -> Slide:
        return Slide.of(self._team, shortened(self.path[-1], self.path[-2::-1], distance), None)

    def places(self, start: int = 0) -> list[int]:
        return [*range(start, self.length, STRIDE), self.length]

    def first_free(self, distances: Iterable[int]) -> Slide:
        """The first of these places with room for the base; with none, it stays where it is."""
        slides = map(self.back, distances)
        free = (slide for slide in slides if not any(slide.lands_on(other, self._tolerance) for other in self._others))
        return next(free, self.back(0))
