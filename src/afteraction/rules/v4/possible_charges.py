"""The ways by which a team could get into contact, on the table as it stands."""

from collections.abc import Iterator

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import length, nearest_first
from afteraction.geometry.search import Route
from afteraction.model.cached import cached
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.routes import Approach
from afteraction.rules.shared.shot_at import near_its_targets
from afteraction.rules.v4.contact import comrades, contacts_of, touched_by, working_contacts_of
from afteraction.rules.v4.roles import enemy_teams, own_teams, why_it_never_charges, why_not_assaulting
from afteraction.rules.v4.specials import CHARGE_FARTHER

MOVE = Rule(
    "v4.charge.move",
    "secondary",
    mark(
        "The owner moves any team that may charge and is not in contact with a working enemy, once a round and in "
        'any order, up to 4"/10 cm by the shortest way. A team that moves must end in contact, unless it fails a '
        "Cross. The charge may be closed with no Assaulting team only if none can get in contact, and the assault "
        "then ends with no winner."
    ),
    mark(
        "Only the distance has a source; the rest is unconfirmed. That a typed route may end in the second rank "
        "while there is room in the first is a reading."
    ),
    name=mark("Moving into contact"),
)


def charge_distance(table: Table, team: Team) -> int:
    farther = any(table.has(team, special) for special in CHARGE_FARTHER)
    return table.distance["long_charge" if farther else "charge"]


def why_not_move(table: Table, team: Team) -> Finding | None:
    if fault := why_not_assaulting(table.state, team) or why_it_never_charges(team):
        return fault
    if team.id in table.state.moved:
        return Finding(MOVE.id, "moved", {"team": team.id})
    if enemies := working_contacts_of(table, team):
        return Finding(MOVE.id, "in-contact", {"team": team.id, "enemies": enemies})
    return None


def movers(table: Table) -> list[Team]:
    return [team for team in own_teams(table.state) if not why_not_move(table, team)]


class Ways:
    """One team's routes into contact, from where it stands or from `base`. None is longer than its charge."""

    def __init__(self, table: Table, team: Team, base: Base | None = None) -> None:
        self._table = table
        self._team = team
        self._base = base or team.base
        self._limit = charge_distance(table, team)

    @cached
    def approach(self) -> Approach:
        return Approach(self._table, self._team, self._base, self._limit, (), lambda enemy: [])

    def to_touch(self, enemy: Team) -> Route | None:
        if not those_within(self._base, [enemy], self._limit + self._table.distance["across"] + 4 * GRAIN):
            return None
        if enemy.id in touched_by(self._table, self._team, self._base):
            return ()
        return self.approach.reach(enemy)

    def to_the_second_rank(self, enemy: Team) -> Route | None:
        routes = []
        for friend, its_enemies in self._first_rank:
            route = self.approach.up_to(friend) if enemy.id in its_enemies else None
            if route and contacts_of(self._table, self._team, self._base.at(route[-1])):
                routes.append((length([self._base.centre, *route]), route))
        return nearest_first(routes)[0][1] if routes else None

    def to(self, enemy: Team) -> Route | None:
        """The second rank is only for a team that has no way to the enemy itself."""
        route = self.to_touch(enemy)
        return self.to_the_second_rank(enemy) if route is None else route

    @cached
    def _first_rank(self) -> list[tuple[Team, tuple[str, ...]]]:
        close = those_within(self._base, comrades(self._table, self._team), self._limit + 4 * GRAIN)
        return [(friend, touched_by(self._table, friend)) for _, friend in close]


def ways_of(table: Table, team: Team) -> Ways:
    """Kept while the state is the same, as default play plans a route that judging then asks for."""
    state, known = table.memo.get(Ways, (None, {}))
    if state is not table.state:
        known = {}
        table.memo[Ways] = table.state, known
    if team.id not in known:
        known[team.id] = Ways(table.at(table.state), team)
    ways: Ways = known[team.id]
    return ways


def enemies_to_head_for(table: Table, team: Team) -> list[Team]:
    """Nearest first. Those that no charge could bring it into contact with are left out."""
    first_rank = max((sum(friend.size) for friend in comrades(table, team)), default=0)
    limit = charge_distance(table, team) + table.distance["across"] + first_rank + 4 * GRAIN
    allowed = near_its_targets(table, team, enemy_teams(table.state))
    return [enemy for _, enemy in nearest_first(those_within(team.base, allowed, limit))]


def in_reach(table: Table, team: Team) -> Iterator[Team]:
    """The enemies that a charge could put the team in contact with, nearest first."""
    ways = ways_of(table, team)
    return (enemy for enemy in enemies_to_head_for(table, team) if ways.to(enemy) is not None)


def could_fight(table: Table) -> Iterator[tuple[Team, Team]]:
    """Each team of the side whose round it is, with each enemy that it is in contact with or could charge."""
    state = table.state
    for team in own_teams(state):
        if not why_not_assaulting(state, team):
            yield from ((team, enemy) for enemy in state.named(contacts_of(table, team)))
    for team in movers(table):
        yield from ((team, enemy) for enemy in in_reach(table, team))
