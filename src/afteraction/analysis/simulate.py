"""Many playouts, shared among workers. Each run has dice of its own, so the figures do not depend on the sharing."""

import os
import secrets
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from math import ceil
from typing import get_args

from msgspec.structs import replace

from afteraction.analysis.outlook import Outlook, Tally
from afteraction.analysis.playout import Playouts, Run, Stop
from afteraction.analysis.workers import in_order, worker_pool
from afteraction.game.engines import engine_for
from afteraction.model.commands import Player
from afteraction.model.errors import InputError, unknown
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.model.state import State

SEED = "odds"
MOST_RUNS = 1_000_000
USUAL_WITHIN = 2.0
"""Percentage points."""
LEAST_WITHIN = 0.1

_FIRST_RUNS = 100
_SHARES = 20  # of each stage: enough to keep workers busy, and to show progress
_LEAST_SHARE = 5
_MOST_IN_A_SHARE = 250
_MOST_IN_A_GOOD_SHARE = 25  # its runs are slower, and Ctrl-C and a time limit wait for the shares that have begun
_SHARES_IN_HAND = 128
_WORTH_A_POOL = 200

Progress = Callable[[int, int], object]
"""Given the runs done, and the runs that are expected in all."""

Play = Player | Mapping[str, Player]
"""Who plays both sides, or some of them by name. A side that is not named has good play."""


@dataclass(frozen=True, kw_only=True)
class Job:
    """How assaults are to be played out.

    It plays `runs` of them, or enough to know each chance to win `within` so many points; given both, whichever is
    sooner. After `seconds` it gives what it has. `settling` is given the outlooks so far, as they come in.
    With no `executor`, a large job starts a process for each core.
    """

    runs: int | None = None
    within: float | None = None
    seconds: float | None = None
    play: Play = "good"
    seed: str | int = SEED
    executor: Executor | None = None
    progress: Progress | None = None
    settling: Callable[[list[Outlook]], object] | None = None

    def __post_init__(self) -> None:
        if self.runs is not None and not (type(self.runs) is int and 1 <= self.runs <= MOST_RUNS):
            raise InputError(say("the number of runs is from 1 to {limit:,}", limit=MOST_RUNS))
        if self.within is not None and not LEAST_WITHIN <= self.within <= 50:
            raise InputError(say("`within` is from {least} to 50 points", least=LEAST_WITHIN))

    def players(self, scenario: Scenario) -> dict[str, Player]:
        given = dict.fromkeys(scenario.sides, self.play) if isinstance(self.play, str) else self.play
        for side, player in given.items():
            if side not in scenario.sides:
                raise unknown("side", side, scenario.sides)
            if player not in get_args(Player):
                raise unknown("play", player, get_args(Player))
        return {side: given.get(side, "good") for side in scenario.sides}


class _Memory(threading.local):
    """A worker keeps what it has learnt for the next share of the same job. An engine serves one thread."""

    job = ""
    playouts: Playouts | None = None
    starts: Sequence[Stop] = ()

    def forget(self) -> None:
        self.job = ""
        self.playouts = None
        self.starts = ()


_memory = _Memory()


def _play_share(
    job: str, states: Sequence[State], players: dict[str, Player], seed: str, runs: range
) -> list[list[Run]]:
    if _memory.job != job or not _memory.playouts:
        _memory.forget()
        scenario = states[0].scenario
        _memory.playouts = Playouts(engine_for(scenario), players)
        _memory.starts = [_memory.playouts.next_stop(replace(state, scenario=scenario)) for state in states]
        _memory.job = job
    return [[_memory.playouts.play(start, f"odds {seed} {run}") for run in runs] for start in _memory.starts]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(61, os.cpu_count() or 1)


def simulate(
    states: Sequence[State], job: Job, each_share: Callable[[list[list[Run]]], object] | None = None
) -> list[Outlook]:
    """For each state of one scenario. All get the same runs, and run n has the same dice from every state."""
    deadline = None if job.seconds is None else time.monotonic() + job.seconds
    players = job.players(states[0].scenario)
    tallies = [Tally(state, players) for state in states]
    name = secrets.token_hex(8)
    seed = str(job.seed).encode(errors="backslashreplace").decode()
    with ExitStack() as stack:
        stack.callback(_memory.forget)
        executor = job.executor
        while stage := _next_stage(job, tallies):
            if executor is None and len(stage) * len(states) >= _WORTH_A_POOL and cores() > 1:
                executor = stack.enter_context(worker_pool(cores()))
            shares = [(name, states, players, seed, runs) for runs in _shared_out(stage, len(states), players)]
            # In order, so that a job which is cut short has played the first runs, and not the quickest.
            played = in_order(executor, _play_share, shares, in_hand=_SHARES_IN_HAND)
            for share in stack.enter_context(closing(played)):
                for tally, runs in zip(tallies, share, strict=True):
                    tally.add(runs)
                if each_share:
                    each_share(share)
                _report(job, tallies, stage.stop)
                if deadline is not None and time.monotonic() > deadline:
                    return [tally.outlook() for tally in tallies]
    return [tally.outlook() for tally in tallies]


def _next_stage(job: Job, tallies: list[Tally]) -> range:
    """The runs to play before looking again. It is decided between stages, so workers cannot change where it stops."""
    done = tallies[0].runs
    most = job.runs or MOST_RUNS
    if job.runs and not job.within:
        return range(done, most)
    if not done:
        return range(min(_FIRST_RUNS, most))
    too_wide = widest_margin([tally.outlook() for tally in tallies]) / ((job.within or USUAL_WITHIN) / 100)
    if too_wide <= 1:
        return range(0)
    # The margin falls at least as the root of the runs, and at first as the runs themselves.
    return range(done, min(most, max(done + 2 * _LEAST_SHARE, ceil(done * min(too_wide, 4) * 1.05))))


def widest_margin(outlooks: Sequence[Outlook]) -> float:
    """How far any chance to win may be from its figure."""
    margins = [0.0]
    for outlook in outlooks:
        for side, (low, high) in outlook.win_interval.items():
            margins += [outlook.win[side] - low, high - outlook.win[side]]
    return max(margins)


def _shared_out(stage: range, states: int, players: dict[str, Player]) -> list[range]:
    most = _MOST_IN_A_GOOD_SHARE if "good" in players.values() else _MOST_IN_A_SHARE
    least = ceil(_LEAST_SHARE / states)
    size = max(least, min(most // states, len(stage) // _SHARES))
    return [stage[first : first + size] for first in range(0, len(stage), size)]


def _report(job: Job, tallies: list[Tally], expected: int) -> None:
    if job.progress:
        job.progress(tallies[0].runs * len(tallies), expected * len(tallies))
    if job.settling:
        job.settling([tally.outlook() for tally in tallies])
