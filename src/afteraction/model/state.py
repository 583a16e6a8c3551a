"""The table and the round in hand. Only `evolve` makes one from another."""

from collections.abc import Iterable
from typing import Literal

from afteraction.geometry.base import Point
from afteraction.model.decision import Decision
from afteraction.model.events import Effect, RetryOffered
from afteraction.model.phases import Phase
from afteraction.model.record import Record
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Platoon, Team, Weapon


class Hit(Record, frozen=True):
    scorer: str
    target: str = ""
    weapon: Weapon | None = None
    effect: Effect | None = None


class Nerve(Record, frozen=True):
    """The Motivation test in hand. `owed` is set while the die of the last retry is still to be rolled."""

    passed: tuple[str, ...]
    failed: tuple[str, ...]
    retries: tuple[RetryOffered, ...] = ()
    owed: bool = False


class Full(Record, frozen=True):
    """What `v3-full` must remember. The first three last the whole assault, and the rest one round."""

    fought: tuple[str, ...] = ()  # platoons that have been hit, or have counterattacked
    left: tuple[str, ...] = ()  # teams that broke off from a platoon that fought on
    breakthrough: int | None = None  # its round
    routes: tuple[tuple[str, tuple[Point, ...]], ...] = ()
    tested: tuple[str, ...] = ()
    stuck: tuple[str, ...] = ()
    leaving: tuple[str, ...] = ()
    fire: Literal["resolved", "stopped"] | None = None
    checked: tuple[str, ...] = ()  # for morale


class State(Record, frozen=True):
    """`side` is the Assaulting side. Every field from `platoons` on is reset when a round begins."""

    scenario: Scenario
    teams: tuple[Team, ...]
    pinned: tuple[str, ...]
    broken_off: tuple[str, ...]
    winner: str | None
    round: int
    phase: Phase
    side: str
    decision: Decision | None = None
    platoons: tuple[str, ...] = ()
    taking_part: tuple[str, ...] = ()
    assaulting: tuple[str, ...] = ()
    defending: tuple[str, ...] = ()
    markers: bool = False
    held: tuple[str, ...] = ()
    moved: tuple[str, ...] = ()  # in this phase
    hits: tuple[Hit, ...] = ()
    vacated: tuple[str, ...] = ()  # removed this round, their places not yet taken
    passed: tuple[str, ...] | None = None
    counterattacking: tuple[str, ...] = ()
    breaking_off: tuple[str, ...] = ()
    rolled: tuple[tuple[str, str], ...] = ()  # the purpose and key of each die
    nerve: Nerve | None = None
    full: Full = Full()

    def team(self, name: str) -> Team:
        return self.teams[self.scenario.index[name]]

    def named(self, names: Iterable[str]) -> list[Team]:
        teams, index = self.teams, self.scenario.index
        return [teams[index[name]] for name in names]

    def platoon_of(self, team: Team) -> Platoon:
        return self.scenario.platoon[team.platoon]

    @property
    def other_side(self) -> str:
        return self.scenario.opponent(self.side)

    def assaulting_teams(self) -> list[Team]:
        return [team for team in self.named(self.assaulting) if team.status == "active"]

    def engaged_teams(self) -> list[Team]:
        """The Assaulting teams, with any that stuck fast this round."""
        stuck = self.full.stuck
        return [t for t in self.named(self.assaulting) if t.status == "active" or (t.id in stuck and t.living)]

    def defending_teams(self) -> list[Team]:
        gone, left = self.broken_off, self.full.left
        return [t for t in self.named(self.defending) if t.living and t.platoon not in gone and t.id not in left]

    @property
    def breaking_through(self) -> bool:
        return self.full.breakthrough == self.round

    def defending_platoons(self) -> tuple[str, ...]:
        """Those that have a team left, Defending or not."""
        involved = {team.platoon for team in self.named(self.defending)}.difference(self.broken_off)
        return tuple(dict.fromkeys(team.platoon for team in self.teams if team.platoon in involved and team.living))

    def fighters(self, side: str) -> list[Team]:
        """The living teams of a side, less those that have broken off."""
        side_of, gone, left = self.scenario.side_of, self.broken_off, self.full.left
        living = [team for team in self.teams if side_of[team.id] == side and team.living]
        return [team for team in living if team.platoon not in gone and team.id not in left] if gone or left else living

    def __repr__(self) -> str:
        waiting = f", {self.decision.side} to {self.decision.kind}" if self.decision else ""
        won = f", won by {self.winner}" if self.winner else ""
        return f"<State round {self.round}, {self.phase}{waiting}{won}>"


def initial(scenario: Scenario) -> State:
    """The table before any event."""
    return State(
        scenario,
        scenario.teams,
        pinned=tuple(platoon.id for platoon in scenario.platoons if platoon.pinned),
        broken_off=scenario.start.broken_off if scenario.start else (),
        winner=None,
        round=0,
        phase=scenario.start.phase
        if scenario.start
        else "TankTerror"
        if scenario.options.tank_terror
        else "ChargeIntoContact",
        side=scenario.sides[0],
    )
