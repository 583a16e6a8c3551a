"""Measurements between teams that several phases share."""

from collections.abc import Iterable
from operator import attrgetter

from afteraction.engine.table import Table
from afteraction.geometry.base import Base
from afteraction.geometry.measure import gap, in_range, nearest_first, not_far, within
from afteraction.model.events import Range
from afteraction.model.state import State
from afteraction.model.teams import Team

_base = attrgetter("base")


def those_within(base: Base, others: Iterable[Team], limit: int) -> list[tuple[int, Team]]:
    """Each with its distance, in the order given."""
    teams = list(others)
    found = []
    for index in not_far(base, map(_base, teams), limit):
        distance = gap(base, teams[index].base)
        if within(distance, limit):
            found.append((distance, teams[index]))
    return found


def any_within(base: Base, others: Iterable[Team], limit: int) -> bool:
    return any(in_range(base, other.base, limit) for other in others)


def nearest(team: Team, others: list[Team]) -> Range | None:
    if not others:
        return None
    x, y = team.base.centre
    # The one with the nearest centre bounds the search, which spares measuring to most of the others.
    offsets = [abs(other.base[0] - x) + abs(other.base[1] - y) for other in others]
    guess = others[offsets.index(min(offsets))]
    distance, found = nearest_first(those_within(team.base, others, gap(team.base, guess.base) + 10))[0]
    return Range(team.id, found.id, distance)


def nearest_to_each(table: Table, teams: list[Team], others: list[Team]) -> list[Range | None]:
    """For teams that move one at a time while the others stand: only the one that has moved is measured again."""
    measured_to, known = table.memo.get(Range, (None, {}))
    if measured_to != others:
        known = {}
        table.memo[Range] = others, known
    for team in teams:
        if (team.id, team.base) not in known:
            known[team.id, team.base] = nearest(team, others)
    return [known[team.id, team.base] for team in teams]


def closest_pair(teams: Iterable[Team], others: list[Team]) -> Range | None:
    ranges = [found for team in teams if (found := nearest(team, others))]
    return nearest_first((found.distance, found) for found in ranges)[0][1] if ranges else None


def nearest_working_enemy(state: State, team: Team) -> Range | None:
    side_of = state.scenario.side_of
    enemies = [other for other in state.teams if other.working and side_of[other.id] != side_of[team.id]]
    return nearest(team, [enemy for enemy in enemies if not enemy.carried_by])
