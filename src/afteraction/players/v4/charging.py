"""Default play in the charge: nearest first, every team that can get in contact does."""

from collections.abc import Iterator

from afteraction.engine.table import Table
from afteraction.geometry.measure import nearest_first
from afteraction.model.commands import Answer, Charge, Done
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import nearest
from afteraction.rules.v4.charge import teams_in_contact
from afteraction.rules.v4.contact import touched_by
from afteraction.rules.v4.possible_charges import enemies_to_head_for, in_reach, movers, ways_of
from afteraction.rules.v4.roles import enemy_teams, own_teams


def next_move(table: Table) -> Charge | Done:
    contacted: set[str] = set()
    for team in own_teams(table.state):
        contacted.update(touched_by(table, team))
    for team in _nearest_first(table):
        if enemy := _enemy_for(table, team, contacted):
            return Charge(team.id, enemy.id)
    return Done()


def _nearest_first(table: Table) -> list[Team]:
    enemies = enemy_teams(table.state)
    ranges = [(found.distance, team) for team in movers(table) if (found := nearest(team, enemies))]
    return [team for _, team in nearest_first(ranges)]


def _enemy_for(table: Table, team: Team, contacted: set[str]) -> Team | None:
    """The nearest that is uncontacted, or else the nearest, or else one that it can fight from the second rank."""
    ways = ways_of(table, team)
    enemies = enemies_to_head_for(table, team)
    for enemy in sorted(enemies, key=lambda enemy: enemy.id in contacted):
        if ways.to_touch(enemy):
            return enemy
    if team in teams_in_contact(table):
        return None  # with a Bailed Out vehicle, and there is nothing better to go to
    return next((enemy for enemy in enemies if ways.to(enemy) is not None), None)


def moves(table: Table) -> Iterator[Answer]:
    charges = []
    for team in _nearest_first(table):
        charges += [Charge(team.id, enemy.id) for enemy in in_reach(table, team)]
    yield from charges
    if teams_in_contact(table) or not charges:
        yield Done()
