"""Time odds and advice against the first release: .venv/bin/python tools/bench_odds.py [--long-job RUNS]

All is on replays/ten-v-ten.toml with one worker, by processor time. The release needed 9,600 runs for one point.
"""

import argparse
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path

from afteraction import Game, Seeded, load_scenario, odds

ROOT = Path(__file__).resolve().parent.parent
TABLE = ROOT / "replays" / "ten-v-ten.toml"
FIRST_RELEASE = "e00bd4a"
RELEASE_RUNS = 9_600


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def time_odds(**arguments: object) -> float:
    state = Game.start(load_scenario(TABLE)).state
    with ThreadPoolExecutor(1) as worker:
        return seconds(partial(odds, state, executor=worker, **arguments))


def time_the_release() -> float:
    archive = subprocess.run(["git", "archive", FIRST_RELEASE, "src"], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        environment = {**os.environ, "PYTHONPATH": str(Path(folder) / "src")}
        return float(subprocess.check_output([sys.executable, __file__, "--as-the-release"], env=environment))


def slowest_advice(games: int) -> tuple[float, str]:
    """Over every decision of some games, taking a decision that is made team by team at its start."""
    from afteraction.analysis.advice import advise
    from afteraction.analysis.simulate import Job

    times = []
    for seed in range(games):
        game = Game.start(load_scenario(TABLE), dice=Seeded(seed))
        while waiting := game.pending:
            with ThreadPoolExecutor(1) as worker:
                taken = seconds(partial(advise, game.state, Job(executor=worker)))
            times.append((taken, f"game {seed}, round {game.state.round}, {waiting.purpose or waiting.kind}"))
            game.play("roll" if waiting.dice else "auto good")
    return max(times)


def compare(games: int) -> None:
    release = time_the_release()
    print(f"{RELEASE_RUNS:,} runs at {FIRST_RELEASE} take {release:.1f} s. As a share of that:", flush=True)
    print(f"  within 1, default play  {time_odds(within=1, play='default') / release:.2f}  (aim 0.33)", flush=True)
    print(f"  within 1, good play     {time_odds(within=1) / release:.2f}  (aim 1.00)", flush=True)
    taken, where = slowest_advice(games)
    print(f"  the slowest advice      {taken / release:.2f}  (aim 0.33) in {where}")


def long_job(runs: int) -> None:
    time_odds(runs=runs)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"After {runs:,} runs of good play the peak memory is {peak:.0f} MB (aim 200).")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2, help="how many games to ask advice in")
    parser.add_argument("--long-job", type=int, metavar="RUNS", help="measure memory instead")
    parser.add_argument("--as-the-release", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.as_the_release:
        print(time_odds(runs=RELEASE_RUNS))
    elif arguments.long_job:
        long_job(arguments.long_job)
    else:
        compare(arguments.games)
