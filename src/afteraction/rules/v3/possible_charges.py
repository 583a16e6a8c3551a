"""Who could charge whom, on the table as it stands."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from afteraction.engine.table import Table
from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import far_apart, gap, nearest_first, tape, within
from afteraction.geometry.planner import lane
from afteraction.geometry.search import Barrier, Route
from afteraction.model.cached import cached
from afteraction.model.events import Range
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.contact import contacts, has_obstacles
from afteraction.rules.shared.matching import Matching
from afteraction.rules.shared.ranges import closest_pair, those_within
from afteraction.rules.shared.routes import Approach
from afteraction.rules.shared.shot_at import near_its_targets
from afteraction.rules.v3 import bunkers
from afteraction.rules.v3.launch import why_unable
from afteraction.rules.v3.mobility import never_moves
from afteraction.rules.v3.special.mounted_assault import is_tank

Ranked = list[tuple[int, Team]]
"""Teams with their distances, nearest first."""

# To say by how much a charge falls short, routes are planned to each mover's nearest enemies, and only so many.
_ENEMIES_TRIED = 3
_ROUTES_TRIED = 12


def possible_charges(table: Table) -> "PossibleCharges":
    earlier: PossibleCharges | None = table.memo.get(PossibleCharges)
    if earlier and earlier.state is table.state:
        return earlier
    charges = PossibleCharges(table.at(table.state), earlier)
    table.memo[PossibleCharges] = charges
    return charges


def enemies_to_charge(state: State, *, markers: bool) -> list[Team]:
    side = state.other_side
    living = state.fighters(side)
    if not markers:
        return living
    marked = [
        team for team in state.teams if team.marker and not team.carried_by and state.scenario.side_of[team.id] == side
    ]
    names = {team.id for team in living + marked}
    return [team for team in state.teams if team.id in names]


def charge_distance(table: Table, team: Team) -> int:
    special = table.scenario.specials and table.best(team, "charge", max)
    return special[0] if special else table.distance["charge"]


def _may_move(state: State, team: Team) -> bool:
    if team.mobility and never_moves(team, state.scenario.options):
        return False
    return team.kind == "infantry" or is_tank(state, team)


class PossibleCharges:
    """Facts about one state of a charge, worked out on demand.

    One move changes little, so this takes over from an `earlier` one whatever the move cannot have touched.
    The answers are those that it would find alone.
    """

    enemies: list[Team]
    contacts: dict[str, tuple[str, ...]]
    _allowed: dict[tuple[str | None, bool], list[Team]]  # by the platoon shot at, and whether it is for a vehicle
    _across: int  # how far from its enemy a team may be, and yet in contact
    _barriers: dict[tuple[int, int], list[Barrier]]  # by the size of a base
    _ranked: dict[tuple[str, Base], tuple[int, Ranked]]
    _contacts_at: dict[tuple[str, Base], tuple[str, ...]]
    _approaches: dict[str, Approach]
    _straight: dict[tuple[str, str], tuple[Route, Base]]  # by team and enemy, with the lane that must stay empty

    def __init__(self, table: Table, earlier: "PossibleCharges | None" = None) -> None:
        self.table = table
        self.state = state = table.state
        moves = earlier._moves_to(state) if earlier else None
        if earlier and moves is not None:
            self._take_over(earlier, moves)
        else:
            self._begin_afresh()
        self._plans: dict[tuple[str, str], Route | None] = {}  # these look at the whole table, so none is taken over
        self.contacted = {name for names in self.contacts.values() for name in names}
        still = {*state.moved, *state.held}
        free = [team for team in state.assaulting_teams() if team.id not in still and not self.contacts[team.id]]
        self.movers = [team for team in free if _may_move(state, team)]

    def _begin_afresh(self) -> None:
        state = self.state
        self.enemies = enemies_to_charge(state, markers=state.markers)
        self._contacts_at = {}
        self.contacts = {team.id: self.contacts_of(team, team.base) for team in state.fighters(state.side)}
        self._across = self.table.distance["across"] if has_obstacles(self.table) else 0
        self._allowed = {}
        self._barriers = {}
        self._ranked = {}
        self._approaches = {}
        self._straight = {}

    def _moves_to(self, state: State) -> list[tuple[Team, Team]] | None:
        """The teams of the charging side that have moved, before and after; None if anything else has changed."""
        old = self.state
        same_charge = old.assaulting is state.assaulting and old.round == state.round and old.side == state.side
        same_enemies = old.markers == state.markers and old.broken_off == state.broken_off
        if not (same_charge and same_enemies):
            return None
        changed = [(was, now) for was, now in zip(old.teams, state.teams, strict=True) if was is not now]
        moves = [
            (was, now) for was, now in changed if not (was.carried_by and now.carried_by and was.status == now.status)
        ]
        return moves if all(was.id in self.contacts and was.status == now.status for was, now in moves) else None

    def _take_over(self, earlier: "PossibleCharges", moves: list[tuple[Team, Team]]) -> None:
        self.enemies = earlier.enemies
        self.contacts = earlier.contacts.copy()
        self._contacts_at = earlier._contacts_at
        self._across = earlier._across
        self._allowed = earlier._allowed
        self._barriers = earlier._barriers
        self._ranked = earlier._ranked
        # A move anywhere round a bunker may take the slit that a route led to.
        self._approaches = {} if self.table.scenario.has_bunkers else earlier._approaches.copy()
        self._straight = {} if self.table.scenario.has_bunkers else earlier._straight.copy()
        # An Approach plans beyond one charge's length from the whole table, so only `reach` may be asked of these.
        for was, now in moves:
            self.contacts[now.id] = self.contacts_of(now, now.base)
            for team in self.state.named(list(self._approaches)):
                limit = charge_distance(self.table, team) + 4 * GRAIN
                if not (far_apart(team.base, was.base, limit) and far_apart(team.base, now.base, limit)):
                    del self._approaches[team.id]
            for key, (_, its_lane) in list(self._straight.items()):
                if key[0] == now.id or not far_apart(its_lane, now.base, 0):
                    del self._straight[key]

    def contacts_of(self, team: Team, base: Base) -> tuple[str, ...]:
        """If it stood at `base`."""
        key = team.id, base
        if key not in self._contacts_at:
            self._contacts_at[key] = contacts(self.table, team, self._less_bunkers(team, self.enemies), base)
        return self._contacts_at[key]

    def _less_bunkers(self, team: Team, enemies: list[Team]) -> list[Team]:
        """For a vehicle, to which a bunker is only an obstacle."""
        if self.table.scenario.has_bunkers and team.is_vehicle:
            return [enemy for enemy in enemies if not enemy.is_bunker]
        return enemies

    # Routes

    def barriers(self, team: Team) -> list[Barrier]:
        """The gaps between enemies that are narrower than the team's front, yet wide enough to slip through."""
        if team.size not in self._barriers:
            front = team.size[0]
            narrowest = min(team.size) - 2 * self.table.options.tolerance - 8 * GRAIN
            living = [enemy for enemy in self.enemies if enemy.living]
            found = []
            for index, enemy in enumerate(living):
                for distance, other in those_within(enemy.base, living[:index], front):
                    if narrowest <= distance < front - GRAIN:
                        found.append(Barrier(*tape(enemy.base, other.base), (enemy.base, other.base)))
            self._barriers[team.size] = found
        return self._barriers[team.size]

    def approach(self, team: Team, base: Base | None = None) -> Approach:
        """A fresh plan, from where the team stands or from `base`."""
        base = base or team.base
        slits = partial(bunkers.free_slits, self.table, team)
        fresh = Approach(self.table, team, base, charge_distance(self.table, team), self.barriers(team), slits)
        if base == team.base and (earlier := self._approaches.get(team.id)):
            fresh.learn_from(earlier)
        return fresh

    def reach(self, team: Team, enemy: Team) -> Route | None:
        """The shortest route into contact, if it is no longer than a charge."""
        if known := self._straight.get((team.id, enemy.id)):
            return known[0]
        if team.id not in self._approaches:
            self._approaches[team.id] = self.approach(team)
        approach = self._approaches[team.id]
        route = approach.reach(enemy)
        if route and enemy.id in approach.straight_to:
            self._straight[team.id, enemy.id] = route, lane(team.base, team.base.centre, route[-1])
        return route

    def planned(self, team: Team, enemy: Team) -> Route | None:
        """The route of a charge that is given without one."""
        key = team.id, enemy.id
        if key not in self._plans:
            self._plans[key] = self._plan(team, enemy)
        return self._plans[key]

    def _plan(self, team: Team, enemy: Team) -> Route | None:
        route = self.reach(team, enemy)
        if route is None:
            return self.approach(team).charge(enemy)
        backs_away = route and not within(gap(team.base.at(route[-1]), enemy.base), gap(team.base, enemy.base))
        if backs_away and not any(self.uncontacted(team)):
            return self.approach(team).without_backing_away(enemy, route)
        return route

    # Whom a team may head for

    def distance(self, team: Team) -> int:
        """To the nearest enemy of any kind."""
        return self._rank(team)[0]

    def ranked(self, team: Team) -> Ranked:
        """The enemies that the team may head for."""
        return self._rank(team)[1]

    def _rank(self, team: Team) -> tuple[int, Ranked]:
        key = team.id, team.base
        if key not in self._ranked:
            allowed = self._allowed_for(team)
            ranked = nearest_first([(gap(team.base, enemy.base), enemy) for enemy in allowed])
            if allowed is self.enemies:
                distances = [distance for distance, _ in ranked]
            else:
                distances = [gap(team.base, enemy.base) for enemy in self.enemies]
            self._ranked[key] = min(distances, default=0), ranked
        return self._ranked[key]

    def _allowed_for(self, team: Team) -> list[Team]:
        key = team.shot_at, team.is_vehicle
        if key not in self._allowed:
            if self.state.breaking_through:
                allowed = [enemy for enemy in self.enemies if enemy.platoon not in self.state.fought]
            else:
                allowed = near_its_targets(self.table, team, self.enemies)
            self._allowed[key] = self._less_bunkers(team, allowed)
        return self._allowed[key]

    def nearby(self, team: Team) -> Iterator[Team]:
        """Those near enough to be worth planning a route to."""
        limit = charge_distance(self.table, team) + self._across + 4 * GRAIN
        for distance, enemy in self.ranked(team):
            if distance > limit:
                return
            yield enemy

    def uncontacted(self, team: Team) -> Iterator[Team]:
        """The uncontacted enemies that the team can reach."""
        for enemy in self.nearby(team):
            if enemy.id not in self.contacted and self.reach(team, enemy) is not None:
                yield enemy

    def to_follow(self, team: Team) -> Iterator[Team]:
        """Whom a team may head for after the first wave, nearest first."""
        nearest_uncontacted = None
        for distance, enemy in self.ranked(team):
            if enemy.id in self.contacted:
                yield enemy
                continue
            if nearest_uncontacted is None:
                nearest_uncontacted = distance
            if distance <= nearest_uncontacted + 2 * GRAIN:
                yield enemy

    # The first wave

    @cached
    def queue(self) -> list[Team]:
        """The movers, nearest to the enemy first."""
        return [team for _, team in nearest_first([(self.distance(team), team) for team in self.movers])]

    @cached
    def leader(self) -> Team | None:
        """The next of the first wave; none once it is over."""
        return next((team for team in self.queue if any(self.uncontacted(team))), None)

    def is_next(self, team: Team) -> bool:
        """Whether it is as near as the leader, give or take the slack."""
        if self.leader is None:
            return False
        return within(self.distance(team) - self.distance(self.leader), self.table.options.slack + GRAIN)

    @cached
    def most_contacts(self) -> int:
        """How many enemies the first wave could still contact."""
        return self._paired_off(self._prospects, ())

    def contacts_after(self, team: Team, gained: Collection[str]) -> int:
        """How many it could contact in all, if the team took these."""
        return len(gained) + self._paired_off([name for name in self._prospects if name != team.id], gained)

    def could_contact_more_than(self, count: int) -> bool:
        """No more can make contact than have an enemy near, and counting those needs no route."""
        return len(self._prospects) > count and self.most_contacts > count

    @cached
    def _prospects(self) -> dict[str, list[Team]]:
        """The uncontacted enemies near each mover that has any."""
        prospects = {}
        for team in self.movers:
            if enemies := [enemy for enemy in self.nearby(team) if enemy.id not in self.contacted]:
                prospects[team.id] = enemies
        return prospects

    def _paired_off(self, movers: Iterable[str], spoken_for: Collection[str]) -> int:
        def in_reach(name: str) -> Iterator[str]:
            team = self.state.team(name)
            # The count is the same in any order, and a free enemy spares planning routes to the rest.
            for enemy in sorted(self._prospects[name], key=lambda enemy: enemy.id in matching.holder):
                if enemy.id not in spoken_for and self.reach(team, enemy) is not None:
                    yield enemy.id

        matching = Matching(in_reach)
        for name in movers:
            matching.add(name)
        return len(matching)

    # Launching

    def can_make_contact(self, without: Team | None = None) -> bool:
        """Whether an Assaulting team is in contact, or a mover can reach an enemy."""
        if any(self.contacts[team.id] for team in self.state.assaulting_teams()):
            return True
        for team in self.queue:
            if team != without and any(self.reach(team, enemy) is not None for enemy in self.nearby(team)):
                return True
        return False

    @cached
    def stalled(self) -> bool:
        """The opening charge has not begun, and cannot."""
        if self.state.round > 1 or self.state.moved:
            return False
        return why_unable(self.state) is not None or not self.can_make_contact()

    def shortfalls(self) -> Iterator[Range]:
        """How much longer than a charge each of the likeliest routes into contact is."""
        pairs = []
        for team in self.movers:
            pairs += [(distance, (team, enemy)) for distance, enemy in self.ranked(team)[:_ENEMIES_TRIED]]
        for _, (team, enemy) in nearest_first(pairs)[:_ROUTES_TRIED]:
            if (length := self.approach(team).distance(enemy)) is not None:
                yield Range(team.id, enemy.id, length - charge_distance(self.table, team))

    def shortfall(self) -> Range | None:
        """How much longer than a charge the shortest route into contact is; negative if some team can reach."""
        if short := list(self.shortfalls()):
            return min(short, key=lambda found: found.distance)
        # With no route at all, the best that can be said is how far beyond a charge, if at all, the enemy stands.
        closest = closest_pair(self.state.named(self.state.taking_part), self.enemies)
        if closest is None:
            return None
        beyond = closest.distance - charge_distance(self.table, self.state.team(closest.team))
        return Range(closest.team, closest.other, max(0, beyond))
