"""Enemies that are close enough to be hit, and still may not be."""

from collections.abc import Sequence
from typing import NamedTuple

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.base import GRAIN
from afteraction.geometry.measure import in_range, length
from afteraction.model.events import Barred
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.sight import between, buildings, holds, sees
from afteraction.rules.v3 import bunkers
from afteraction.rules.v3.special.mounted_assault import is_armoured_tank

TANKS = Rule(
    "hit.tanks",
    "unconfirmed",
    mark("A vehicle's hit cannot go on an armoured Tank team. With no other target, the vehicle does not roll."),
    name=mark("Tanks cannot hit tanks"),
)


def too_well_armoured(state: State, scorer: Team, target: Team) -> bool:
    return bool(state.scenario.options.hit_tanks) and scorer.is_vehicle and is_armoured_tank(state, target)


SIGHT = Rule(
    "hit.sight",
    "secondary",
    mark(
        "A team rolls, and is hit, only with a line of sight, which buildings block and friends do not. Infantry "
        "and guns fight into or out of a building only at an opening that they touch, one team to each base "
        "width. Tanks need no opening."
    ),
    mark(
        "That a building with no openings given is open all round, that in revision 1 openings limit fighting "
        "and not moving, and that a crowded opening goes to the first teams in the scenario, are readings."
    ),
    name=mark("Line of sight"),
)


class _AtOpenings(NamedTuple):
    """The teams that touch an opening with an enemy beyond it, and those of them that have room."""

    touching: set[str]
    with_room: set[str]


class Bans:
    """`fighting` are the teams that could roll, in the order in which they have room at an opening."""

    def __init__(self, table: Table, fighting: Sequence[Team]) -> None:
        self._table = table.at(table.state)
        self._fighting = fighting
        self._at_openings: dict[Terrain, _AtOpenings] = {}
        self._sight_matters = bool(table.options.sight and buildings(table.scenario))
        self.possible = self._sight_matters or bool(table.options.hit_tanks) or table.scenario.has_bunkers

    def on(self, scorer: Team, target: Team) -> Barred | None:
        """Why the scorer may not hit the target."""
        scenario = self._table.scenario
        if scenario.has_bunkers and (ban := bunkers.ban(self._table, scorer, target)):
            return ban
        if too_well_armoured(self._table.state, scorer, target):
            return Barred(scorer.id, TANKS.id, "only-tanks")
        if not self._sight_matters:
            return None
        if not scorer.is_vehicle:
            for building in between(scenario, scorer, target):
                teams = self._teams_at(building)
                if scorer.id not in teams.with_room:
                    return Barred(scorer.id, SIGHT.id, "opening-full" if scorer.id in teams.touching else "no-opening")
        if not sees(scenario, scorer, target):
            return Barred(scorer.id, SIGHT.id, "unseen")
        return None

    def _teams_at(self, building: Terrain) -> _AtOpenings:
        if building not in self._at_openings:
            self._at_openings[building] = self._share_out_openings(building)
        return self._at_openings[building]

    def _share_out_openings(self, building: Terrain) -> _AtOpenings:
        tolerance = self._table.options.tolerance
        found = _AtOpenings(set(), set())
        teams = [team for team in self._fighting if not team.is_vehicle and self._has_enemy_beyond(team, building)]
        for number, door in enumerate(building.doors):
            width = length(building.openings[number]) if building.openings else None
            used = 0
            for team in teams:
                if not in_range(team.base, door, tolerance):
                    continue
                found.touching.add(team.id)
                # However narrow the opening, it takes one team.
                fits = not used or not width or used + team.size[0] <= width + tolerance + 2 * GRAIN
                if fits and team.id not in found.with_room:
                    found.with_room.add(team.id)
                    used += team.size[0]
        return found

    def _has_enemy_beyond(self, team: Team, building: Terrain) -> bool:
        scenario = self._table.scenario
        enemies = self._table.state.fighters(scenario.opponent(scenario.side_of[team.id]))
        close = those_within(team.base, enemies, self._table.distance["hit"])
        return any(holds(building, enemy) != holds(building, team) for _, enemy in close)
