"""Who may charge whom, on the table as it stands."""

from collections.abc import Collection, Iterator

from afteraction.geometry.base import GRAIN, Base
from afteraction.geometry.measure import far_apart, gap, nearest_first, tape, within
from afteraction.geometry.planner import Barrier, Route
from afteraction.model.cached import cached
from afteraction.model.events import Range
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.approach import Approach
from afteraction.rules.full.launch import unable
from afteraction.rules.matching import Matching
from afteraction.rules.movement import Surroundings
from afteraction.rules.ranges import any_within, closest_pair, contacts, those_within

Ranked = list[tuple[int, Team]]


def enemies_of(state: State, markers: bool) -> list[Team]:
    side, side_of = state.other_side, state.scenario.side_of
    living = {team.id for team in state.fighters(side)}
    return [team for team in state.teams if team.id in living or (markers and team.marker and side_of[team.id] == side)]


def shot_at(state: State, team: Team) -> list[Team] | None:
    """The teams and markers of the platoon that the team shot at, if that binds it now."""
    if state.round > 1 or not team.shot_at:
        return None
    return [other for other in state.teams if other.platoon == team.shot_at and (other.living or other.marker)]


def permitted(state: State, team: Team, enemies: list[Team]) -> list[Team]:
    if state.breaking_through:
        return [enemy for enemy in enemies if enemy.platoon not in state.full.fought]
    targets = shot_at(state, team)
    if targets is None:
        return enemies
    return [enemy for enemy in enemies if any_within(enemy.base, targets, 8 * state.scenario.inch)]


class Survey:
    """Facts about one state of a charge, worked out on demand.

    A move changes little, so a survey takes over whatever the one before it found that the move cannot have
    touched. The answers are those that it would find alone.
    """

    def __init__(self, state: State, earlier: "Survey | None" = None) -> None:
        self.state = state
        self._inch = state.scenario.inch
        self.enemies: list[Team]
        self._permitted: dict[str | None, list[Team]]
        self._barriers: dict[tuple[int, int], list[Barrier]]
        self._ranked: dict[tuple[str, Base], tuple[int, Ranked]]
        self._approaches: dict[str, Approach]
        self.contacts: dict[str, tuple[str, ...]]
        moves = earlier._moves_to(state) if earlier else None
        if earlier and moves is not None:
            self.enemies, self._permitted = earlier.enemies, earlier._permitted
            self._barriers, self._ranked = earlier._barriers, earlier._ranked
            self._approaches, self.contacts = earlier._approaches.copy(), earlier.contacts.copy()
            for before, after in moves:
                self._forget(before, after)
        else:
            self.enemies = enemies_of(state, state.markers)
            self._permitted, self._barriers, self._ranked, self._approaches = {}, {}, {}, {}
            self.contacts = {t.id: contacts(state.scenario, t, self.enemies) for t in state.fighters(state.side)}
        self.plans: dict[tuple[str, str], Route | None] = {}  # these look at the whole table, so none is taken over
        self.contacted = {name for names in self.contacts.values() for name in names}
        still = {*state.moved, *state.held}
        self.movers = [
            team
            for team in state.assaulting_teams()
            if team.id not in still and not self.contacts[team.id] and (team.kind == "infantry" or team.kind == "tank")
        ]

    def _moves_to(self, state: State) -> list[tuple[Team, Team]] | None:
        """The teams of the charging side that moved, if nothing else of note has changed."""
        old = self.state
        if old.scenario is not state.scenario or old.assaulting is not state.assaulting:
            return None
        if (old.round, old.side, old.markers, old.broken_off) != (
            state.round,
            state.side,
            state.markers,
            state.broken_off,
        ):
            return None
        moves = [(a, b) for a, b in zip(old.teams, state.teams, strict=True) if a is not b]
        return moves if all(a.id in self.contacts and a.status == b.status for a, b in moves) else None

    def _forget(self, before: Team, after: Team) -> None:
        self.contacts[after.id] = contacts(self.state.scenario, after, self.enemies)
        # An Approach plans beyond one charge's length from the whole table, so only `reach` may be asked of these.
        limit = 4 * self._inch + 4 * GRAIN
        for team in self.state.named(list(self._approaches)):
            if not (far_apart(team.base, before.base, limit) and far_apart(team.base, after.base, limit)):
                del self._approaches[team.id]

    def barriers(self, team: Team) -> list[Barrier]:
        """The gaps between enemies that are narrower than the team's front, yet wide enough to slip through."""
        if team.size not in self._barriers:
            least = min(team.size) - 2 * self.state.scenario.options.tolerance - 8 * GRAIN
            living = [enemy for enemy in self.enemies if enemy.living]
            self._barriers[team.size] = [
                Barrier(*tape(enemy.base, other.base), (enemy.base, other.base))
                for index, enemy in enumerate(living)
                for distance, other in those_within(enemy.base, living[:index], team.size[0])
                if least <= distance < team.size[0] - GRAIN
            ]
        return self._barriers[team.size]

    def approach(self, team: Team, base: Base | None = None) -> Approach:
        """A fresh plan, from where the team stands or from `base`."""
        around = Surroundings.of(self.state, team)
        fresh = Approach(self.state.scenario, team, base or team.base, around, self.barriers(team))
        if (base is None or base == team.base) and (earlier := self._approaches.get(team.id)):
            fresh.learn_from(earlier)
        return fresh

    def reach(self, team: Team, enemy: Team) -> tuple[tuple[int, int], ...] | None:
        if team.id not in self._approaches:
            self._approaches[team.id] = self.approach(team)
        return self._approaches[team.id].reach(enemy)

    def _rank(self, team: Team) -> tuple[int, Ranked]:
        key = team.id, team.base
        if key not in self._ranked:
            if team.shot_at not in self._permitted:
                self._permitted[team.shot_at] = permitted(self.state, team, self.enemies)
            allowed = self._permitted[team.shot_at]
            ranked = nearest_first([(gap(team.base, enemy.base), enemy) for enemy in allowed])
            everyone = ranked if allowed is self.enemies else [(gap(team.base, e.base), e) for e in self.enemies]
            self._ranked[key] = min((distance for distance, _ in everyone), default=0), ranked
        return self._ranked[key]

    def distance(self, team: Team) -> int:
        """To the nearest enemy of any kind."""
        return self._rank(team)[0]

    def ranked(self, team: Team) -> Ranked:
        """The enemies that the team may head for, nearest first."""
        return self._rank(team)[1]

    def within_charge(self, team: Team) -> Iterator[Team]:
        """Those near enough to be worth planning a route to."""
        # Contact across a wall is made from up to two inches away.
        limit = (6 if self.state.scenario.walls else 4) * self._inch + 4 * GRAIN
        for distance, enemy in self.ranked(team):
            if distance > limit:
                return
            yield enemy

    def fresh(self, team: Team, spoken_for: Collection[str] = ()) -> Iterator[Team]:
        """The uncontacted enemies that the team can reach."""
        for enemy in self.within_charge(team):
            if enemy.id not in self.contacted and enemy.id not in spoken_for and self.reach(team, enemy) is not None:
                yield enemy

    @cached
    def queue(self) -> list[Team]:
        """The movers, nearest to the enemy first."""
        return [team for _, team in nearest_first([(self.distance(team), team) for team in self.movers])]

    @cached
    def leader(self) -> Team | None:
        """The next of the first wave; none once it is over."""
        return next((team for team in self.queue if any(self.fresh(team))), None)

    def is_next(self, team: Team) -> bool:
        slack = self.state.scenario.options.slack
        return self.leader is not None and within(self.distance(team) - self.distance(self.leader), slack + GRAIN)

    def most_contacts(self, without: str = "", spoken_for: Collection[str] = ()) -> int:
        def options(name: str) -> Iterator[str]:
            return (enemy.id for enemy in self.fresh(self.state.team(name), spoken_for))

        return len(Matching(options, [team.id for team in self.movers if team.id != without]))

    @cached
    def most(self) -> int:
        return self.most_contacts()

    def contacts_after(self, team: Team, gained: Collection[str]) -> int:
        """How many the wave could contact in all, if the team took these."""
        return len(gained) + self.most_contacts(team.id, gained)

    def followed(self, team: Team) -> Iterator[tuple[int, Team]]:
        """Whom a team may head for after the first wave, nearest first."""
        nearest_free = None
        for distance, enemy in self.ranked(team):
            if enemy.id not in self.contacted and nearest_free is None:
                nearest_free = distance
            if enemy.id in self.contacted or (nearest_free is not None and distance <= nearest_free + 2 * GRAIN):
                yield distance, enemy

    def can_launch(self, without: str = "") -> bool:
        """Whether an Assaulting team is in contact, or a mover other than `without` can reach an enemy."""
        return any(self.contacts[team.id] for team in self.state.assaulting_teams()) or any(
            self.reach(team, enemy) is not None
            for team in self.queue
            if team.id != without
            for enemy in self.within_charge(team)
        )

    @cached
    def stalled(self) -> bool:
        """The opening charge has not begun, and cannot."""
        return self.state.round == 1 and not self.state.moved and (bool(unable(self.state)) or not self.can_launch())


def shortfall(table: Survey) -> Range | None:
    """How much longer than a charge the shortest route into contact is; negative if some team can reach."""
    state, limit = table.state, 4 * table.state.scenario.inch
    pairs = nearest_first(
        (distance, (team, enemy)) for team in table.movers for distance, enemy in table.ranked(team)[:3]
    )
    routes = [
        (found - limit, Range(team.id, enemy.id, found - limit))
        for _, (team, enemy) in pairs[:12]
        if (found := table.approach(team).distance(enemy)) is not None
    ]
    if routes:
        return min(routes, key=lambda pair: pair[0])[1]
    # With no route at all, the best that can be said is how far beyond a charge, if at all, the enemy stands.
    closest = closest_pair(state.named(state.taking_part), table.enemies)
    return closest and Range(closest.team, closest.other, max(0, closest.distance - limit))


_RECENT: dict[int, Survey] = {}


def survey(state: State) -> Survey:
    """The latest survey of each of a few games is kept. It is only a cache: no answer depends on it."""
    key = id(state.scenario)
    earlier = _RECENT.get(key)
    if earlier and earlier.state is state:
        return earlier
    if not earlier and len(_RECENT) >= 64:
        _RECENT.clear()
    found = _RECENT[key] = Survey(state, earlier)
    return found
