"""What many runs say about how an assault ends, and how sure that is."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from math import sqrt
from typing import get_args

from msgspec import Struct

from afteraction.analysis.playout import WHOLE, Cause, Result, Run
from afteraction.model.commands import Player
from afteraction.model.state import State
from afteraction.players.good.value import TEAMS_TO_A_WIN

_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations

Interval = tuple[float, float]


class Outlook(Struct):
    """How `runs` assaults ended. Losses count from the scenario's start. Intervals are at 95%.

    `no_winner_by` splits `no_winner` by its cause. `value` is what good play maximises, and `play` who played.
    """

    runs: int
    win: dict[str, float]
    win_interval: dict[str, Interval]
    no_winner: float
    losses: dict[str, float]
    losses_interval: dict[str, Interval]
    rounds: float
    rounds_interval: Interval
    no_winner_by: dict[Cause, float] = {}
    value: dict[str, float] = {}
    play: dict[str, Player] = {}


class Sums:
    """Of one figure over the runs, in whole numbers of `unit`."""

    def __init__(self, unit: int = WHOLE) -> None:
        self._unit = unit
        self._runs = 0
        self._total = 0
        self._squares = 0

    def add(self, amount: int, times: int = 1) -> None:
        self._runs += times
        self._total += times * amount
        self._squares += times * amount**2

    @property
    def mean(self) -> float:
        return self._total / (self._runs * self._unit)

    @property
    def margin(self) -> float:
        runs = self._runs
        return _Z * sqrt((runs * self._squares - self._total**2) / max(1, runs - 1)) / (runs * self._unit)

    @property
    def cautious_margin(self) -> float:
        """Two runs are added, one unit to either side, for the endings that no run has met yet."""
        padded = copy(self)
        middle = self._total // self._runs
        padded.add(middle - self._unit)
        padded.add(middle + self._unit)
        return max(self.margin, padded.margin)

    def interval(self) -> Interval:
        margin = self.cautious_margin
        return max(0, round(self.mean - margin, 6)), round(self.mean + margin, 6)

    def interval_of_a_chance(self) -> Interval:
        """Wilson's, for as many plain wins and losses as would be this precise.

        It is never narrower than an ending that no run has met yet could make it.
        """
        mean = self.mean
        unmet = _Z**2 / (self._runs + _Z**2)
        low = mean * (1 - unmet)
        high = mean + (1 - mean) * unmet
        if 0 < mean < 1:
            spread = self.margin**2 / (mean * (1 - mean))
            middle = (mean + spread / 2) / (1 + spread)
            half = sqrt(self.margin**2 + spread**2 / 4) / (1 + spread)
            low = min(low, middle - half)
            high = max(high, middle + half)
        return min(mean, round(low, 6)), max(mean, round(high, 6))


def tenths_of_value(result: Result, sides: tuple[str, ...]) -> int:
    """For the attacker."""
    attackers, defenders = result.losses
    won = (result.winner == sides[0]) - (result.winner == sides[1])
    return TEAMS_TO_A_WIN * won + defenders - attackers


def weighed(run: Run, figure: Callable[[Result], int]) -> int:
    return sum(weight * figure(result) for result, weight in run)


class Tally:
    """The runs from one state. It takes the same room however many there are."""

    def __init__(self, state: State, play: dict[str, Player]) -> None:
        self._state = state
        self._play = play
        self._wins = {side: Sums() for side in state.scenario.sides}
        self._losses = {side: Sums() for side in state.scenario.sides}
        self._rounds = Sums()
        self._causes: Counter[Cause | None] = Counter()
        self.runs = 0

    def add(self, runs: Iterable[Run]) -> None:
        for run, times in Counter(runs).items():
            self.runs += times
            for number, side in enumerate(self._state.scenario.sides):
                self._wins[side].add(sum(weight for result, weight in run if result.winner == side), times)
                self._losses[side].add(sum(weight * result.losses[number] for result, weight in run), times)
            self._rounds.add(sum(weight * result.rounds for result, weight in run), times)
            for result, weight in run:
                self._causes[result.cause] += times * weight

    def outlook(self) -> Outlook:
        win = {side: sums.mean for side, sums in self._wins.items()}
        losses = {side: sums.mean for side, sums in self._losses.items()}
        whole = self.runs * WHOLE
        opponent = self._state.scenario.opponent

        def unless_ended(sums: Sums, interval: Interval) -> Interval:
            return interval if self._state.decision else (sums.mean, sums.mean)

        return Outlook(
            runs=self.runs,
            win=win,
            win_interval={side: unless_ended(sums, sums.interval_of_a_chance()) for side, sums in self._wins.items()},
            no_winner=(whole - self._causes[None]) / whole,
            losses=losses,
            losses_interval={side: unless_ended(sums, sums.interval()) for side, sums in self._losses.items()},
            rounds=self._rounds.mean,
            rounds_interval=unless_ended(self._rounds, self._rounds.interval()),
            no_winner_by={cause: self._causes[cause] / whole for cause in get_args(Cause) if self._causes[cause]},
            value={
                side: win[side] - win[opponent(side)] + (losses[opponent(side)] - losses[side]) / TEAMS_TO_A_WIN
                for side in win
            },
            play=self._play,
        )
