"""Time play, replay and audit against an earlier commit: .venv/bin/python tools/bench_release.py [COMMIT]

Each version runs in a process of its own, and the two take turns. With the `earlier` revision of the rules, both use
the logs that the earlier version wrote. With the `newest`, each plays the same scenario files for itself.
"""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from io import BytesIO
from itertools import product
from pathlib import Path
from statistics import median

from afteraction import Game, Scenario, Seeded, audit, load_scenario, replay

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "e00bd4a"
TABLES = {
    "10 v 10": ["ten-v-ten"] * 20,
    "v3-full examples": ["banzai", "breakthrough", "defensive-fire", "komissar", "overrun"] * 4,
}
WORK = ("play", "replay", "audit")
REPLAYS = 10  # of a log at a time, as one is too short to time
REVISIONS = ("earlier", "newest")


def played(scenario: Scenario, seed: int) -> Game:
    game = Game.start(scenario, dice=Seeded(seed))
    while game.pending:
        game.submit(game.pending.default)
    return game


def serve(folder: Path) -> None:
    """Answer each line, `WORK REVISION SCENARIO SEED`, with the processor time that it took."""
    for line in sys.stdin:
        job = prepared(folder, *line.split())
        began = time.process_time()
        job()
        print(time.process_time() - began, flush=True)


@cache
def prepared(folder: Path, work: str, revision: str, name: str, seed: str) -> Callable[[], object]:
    source = shared_log if revision == "earlier" else own_log
    log = source(folder, name, int(seed))
    jobs: dict[str, Callable[[], object]] = {
        "play": partial(played, replay(log).scenario, int(seed)),
        "replay": lambda: deque(map(replay, [log] * REPLAYS), maxlen=0),
        "audit": partial(audit, log),
    }
    return jobs[work]


@cache
def own_log(folder: Path, name: str, seed: int) -> bytes:
    """Under the newest revision that this version has."""
    return played(load_scenario(folder / "replays" / f"{name}.toml"), seed).log_bytes()


def shared_log(folder: Path, name: str, seed: int) -> bytes:
    """As the earlier version wrote it, for that one is asked first."""
    path = folder / f"{name}-{seed}.jsonl"
    if not path.exists():
        path.write_bytes(own_log(folder, name, seed))
    return path.read_bytes()


def start(source: Path, folder: Path) -> subprocess.Popen[str]:
    command = [sys.executable, __file__, "--serve", str(folder)]
    environment = {**os.environ, "PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def seconds(version: subprocess.Popen[str], job: str) -> float:
    assert version.stdin and version.stdout
    print(job, file=version.stdin, flush=True)
    return float(version.stdout.readline())


def one_turn(then: subprocess.Popen[str], now: subprocess.Popen[str], jobs: list[str]) -> float:
    """The versions alternate game by game, as a shared machine's speed changes from one second to the next."""
    before = 0.0
    after = 0.0
    for job in jobs:
        before += seconds(then, job)
        after += seconds(now, job)
    return after / before


def compare(commit: str, folder: Path, turns: int) -> None:
    archive = subprocess.run(["git", "archive", commit, "src", "replays"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    with start(folder / "src", folder) as then, start(ROOT / "src", folder) as now:
        for tables, revision, work in product(TABLES, REVISIONS, WORK):
            jobs = [f"{work} {revision} {name} {seed}" for seed, name in enumerate(TABLES[tables])]
            ratios = [one_turn(then, now, jobs) for _ in range(turns + 1)]
            ratio = median(ratios[1:])
            print(f"{tables:<17} {revision:<8} revision  {work:<7} {ratio:.2f} of the time at {commit}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--turns", type=int, default=9, help="How often each version does each piece of work.")
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.serve)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(arguments.commit, Path(scratch), arguments.turns)
