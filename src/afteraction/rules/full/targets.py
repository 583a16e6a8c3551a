"""Enemies that are close enough to be hit, and still may not be."""

from collections.abc import Sequence

from afteraction.geometry.base import GRAIN
from afteraction.geometry.measure import in_range, length
from afteraction.model.events import Barred
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain
from afteraction.rules.full.sight import between, buildings, holds, sees
from afteraction.rules.ranges import those_within


def restricted(state: State) -> bool:
    return bool(state.scenario.options.sight or state.scenario.options.hit_tanks)


def too_hard(state: State, scorer: Team, target: Team) -> bool:
    return scorer.is_vehicle and target.is_armoured_tank and bool(state.scenario.options.hit_tanks)


class Bans:
    """`fighting` are the teams that could roll, in the order in which they have room at an opening."""

    def __init__(self, state: State, fighting: Sequence[Team]) -> None:
        self._state, self._fighting = state, fighting
        self._at_openings: dict[Terrain, tuple[set[str], set[str]]] = {}
        self._sight = state.scenario.options.sight and buildings(state.scenario)

    def on(self, scorer: Team, target: Team) -> Barred | None:
        scenario = self._state.scenario
        if too_hard(self._state, scorer, target):
            return Barred(scorer.id, "hit.tanks", "only-tanks")
        if not self._sight:
            return None
        for building in () if scorer.is_vehicle else between(scenario, scorer, target):
            if building not in self._at_openings:
                self._at_openings[building] = self._places_at(building)
            touching, with_room = self._at_openings[building]
            if scorer.id not in with_room:
                return Barred(scorer.id, "hit.sight", "opening-full" if scorer.id in touching else "no-opening")
        return None if sees(scenario, scorer, target) else Barred(scorer.id, "hit.sight", "unseen")

    def _places_at(self, building: Terrain) -> tuple[set[str], set[str]]:
        """The teams that touch an opening with an enemy beyond it, and those of them that have room."""
        scenario, touching, with_room = self._state.scenario, set[str](), set[str]()
        tolerance = scenario.options.tolerance
        teams = [team for team in self._fighting if not team.is_vehicle and self._has_enemy_beyond(team, building)]
        for number, door in enumerate(building.doors):
            width = length(building.openings[number]) if building.openings else None
            used = 0
            for team in (team for team in teams if in_range(team.base, door, tolerance)):
                touching.add(team.id)
                # However narrow the opening, it takes one team.
                if team.id not in with_room and (
                    not used or not width or used + team.size[0] <= width + tolerance + 2 * GRAIN
                ):
                    with_room.add(team.id)
                    used += team.size[0]
        return touching, with_room

    def _has_enemy_beyond(self, team: Team, building: Terrain) -> bool:
        state = self._state
        enemies = state.fighters(state.scenario.opponent(state.scenario.side_of[team.id]))
        close = those_within(team.base, enemies, 2 * state.scenario.inch)
        return any(holds(building, enemy) != holds(building, team) for _, enemy in close)
