"""The hits in hand, whether they were scored in the assault or by Defensive Fire."""

from typing import NamedTuple

from afteraction.engine.table import Table
from afteraction.model.state import Hit, State
from afteraction.model.teams import Armour, Team


class HitOnArmour(NamedTuple):
    number: int
    hit: Hit
    scorer: Team
    target: Team
    armour: Armour


def by_defensive_fire(state: State) -> bool:
    return state.phase == "DefensiveFire"


def side_hit(state: State) -> str:
    return state.side if by_defensive_fire(state) else state.other_side


def teams_exposed(state: State) -> list[Team]:
    return state.assaulting_teams() if by_defensive_fire(state) else state.defending_teams()


def hits_on_armour(state: State) -> list[HitOnArmour]:
    found = []
    for number, hit in enumerate(state.hits):
        target = state.team(hit.target)
        if target.armour and target.living:
            found.append(HitOnArmour(number, hit, state.team(hit.scorer), target, target.armour))
    return found


def tank_assault_of(table: Table, team: Team) -> int:
    special = table.best(team, "tank_assault", max)
    return special[0] if special else team.tank_assault
