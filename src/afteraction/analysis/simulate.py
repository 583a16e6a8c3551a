"""Many playouts, shared among workers. Each run has dice of its own, so the figures do not depend on the sharing."""

import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack
from math import sqrt
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from afteraction.analysis.playout import Playouts, Result, Stop, defaults
from afteraction.analysis.workers import worker_pool
from afteraction.game.engines import engine_for
from afteraction.model.errors import InputError
from afteraction.model.scenario import Scenario
from afteraction.model.state import State

MOST_RUNS = 1_000_000
_Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations
_SHARES = 40  # for each state: enough to keep workers busy to the end, and to show progress
_SORTED = 20_000  # runs at a time
_WORTH_A_POOL = 200

Progress = Callable[[int, int], object]
"""Given the runs done, and the runs in all."""

Interval = tuple[float, float]


class Outlook(Struct):
    """How `runs` assaults ended. Losses count from the scenario's start. Intervals are at 95%."""

    runs: int
    win: dict[str, float]
    win_interval: dict[str, Interval]
    no_winner: float
    losses: dict[str, float]
    losses_interval: dict[str, Interval]
    rounds: float
    rounds_interval: Interval


class _Memory:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.playouts = Playouts(engine_for(scenario))
        self.starts: dict[int, Stop] = {}


_memories: dict[str, _Memory] = {}
"""A worker keeps what it has learnt for the next share of the same job."""


def _dice(seed: str, run: int) -> Random:
    return Random(f"odds {seed} {run}")


def _play_share(job: str, number: int, state: State, seed: str, runs: Sequence[int]) -> tuple[int, Counter[Result]]:
    if not (memory := _memories.get(job)):
        _memories.clear()
        memory = _Memory(state.scenario)
        _memories[job] = memory
    if number not in memory.starts:
        memory.starts[number] = memory.playouts.next_stop(replace(state, scenario=memory.scenario))
    start = memory.starts[number]
    return number, Counter(memory.playouts.play(start, _dice(seed, run)) for run in runs)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(61, os.cpu_count() or 1)


def check_runs(runs: object) -> None:
    if not (type(runs) is int and 1 <= runs <= MOST_RUNS):
        raise InputError(f"the number of runs is from 1 to {MOST_RUNS:,}")


def simulate(
    jobs: Sequence[tuple[State, int]], seed: str, executor: Executor | None = None, progress: Progress | None = None
) -> list[Outlook]:
    """For each state of one scenario, and its number of runs. Run n has the same dice from every state."""
    for _, runs in jobs:
        check_runs(runs)
    job = secrets.token_hex(8)
    total = sum(runs for _, runs in jobs)
    done = 0
    seed = seed.encode(errors="backslashreplace").decode()

    def shares() -> Iterator[tuple[str, int, State, str, list[int]]]:
        """Made as they are needed, so that the workers are busy while the later ones are sorted."""
        for number, (state, count) in enumerate(jobs):
            for start, runs in _shares(state, count, seed):
                yield job, number, start, seed, runs

    tallies = [Counter[Result]() for _ in jobs]
    with ExitStack() as stack:
        stack.callback(_memories.pop, job, None)
        if executor is None and total >= _WORTH_A_POOL and cores() > 1:
            executor = stack.enter_context(worker_pool(cores()))
        if executor:
            futures = [executor.submit(_play_share, *share) for share in shares()]
            stack.callback(lambda: [future.cancel() for future in futures])
            played: Iterator[tuple[int, Counter[Result]]] = (future.result() for future in as_completed(futures))
        else:
            played = (_play_share(*share) for share in shares())
        for number, tally in played:
            tallies[number] += tally
            done += tally.total()
            if progress:
                progress(done, total)
    return [_outlook(state, tally) for (state, _), tally in zip(jobs, tallies, strict=True)]


def _shares(state: State, runs: int, seed: str) -> Iterator[tuple[State, list[int]]]:
    """Runs that begin with the same throw go to one worker, which then works out only once what follows from it."""
    *_, state = defaults(engine_for(state.scenario), state)
    start = Stop(state)
    size = min(500, max(25, runs // _SHARES))
    for block in range(0, runs, _SORTED):
        ordered = sorted(range(block, min(block + _SORTED, runs)), key=lambda run: start.throw(_dice(seed, run)))
        yield from ((state, ordered[first : first + size]) for first in range(0, len(ordered), size))


def _outlook(state: State, tally: Counter[Result]) -> Outlook:
    runs = tally.total()
    undecided = sum(count for result, count in tally.items() if result.winner is None)
    rounds, rounds_interval = _mean([(result.rounds, count) for result, count in tally.items()])
    outlook = Outlook(
        runs,
        win={},
        win_interval={},
        no_winner=undecided / runs,
        losses={},
        losses_interval={},
        rounds=rounds,
        rounds_interval=rounds_interval,
    )
    for number, side in enumerate(state.scenario.sides):
        wins = sum(count for result, count in tally.items() if result.winner == side)
        share = wins / runs
        outlook.win[side] = share
        outlook.win_interval[side] = wilson(wins, runs) if state.decision else (share, share)
        losses, interval = _mean([(result.losses[number], count) for result, count in tally.items()])
        outlook.losses[side] = losses
        outlook.losses_interval[side] = interval
    return outlook


def wilson(successes: int, runs: int) -> Interval:
    """Wilson's interval, which stays honest near 0 and 1."""
    centre = successes + _Z**2 / 2
    spread = _Z * sqrt(successes * (runs - successes) / runs + _Z**2 / 4)
    low = round((centre - spread) / (runs + _Z**2), 6)
    high = round((centre + spread) / (runs + _Z**2), 6)
    return max(0, low), min(1, high)


def _mean(counted: list[tuple[int, int]]) -> tuple[float, Interval]:
    """From whole-number sums, so that the order in which shares came in cannot change a digit."""
    runs = sum(count for _, count in counted)
    total = sum(count * value for value, count in counted)
    squares = sum(count * value**2 for value, count in counted)
    mean = total / runs
    spread = _Z * sqrt((runs * squares - total**2) / max(1, runs - 1)) / runs
    return mean, (max(0, round(mean - spread, 6)), round(mean + spread, 6))
