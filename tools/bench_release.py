"""Time play, replay and audit against an earlier commit: .venv/bin/python tools/bench_release.py [COMMIT]

Each version runs in a process of its own, and the two take turns at the same games, which the earlier one plays first.
"""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from statistics import median

from afteraction import Game, Scenario, Seeded, audit, load_scenario, replay

ROOT = Path(__file__).resolve().parent.parent
FIRST_RELEASE = "e00bd4a"
TABLES = {
    "10 v 10": ["ten-v-ten"] * 10,
    "v3-full examples": ["banzai", "breakthrough", "defensive-fire", "komissar", "overrun"] * 4,
}
WORK = ("play", "replay", "audit")
TURNS = 21


def played(scenario: Scenario, seed: int) -> Game:
    game = Game.start(scenario, dice=Seeded(seed))
    while game.pending:
        game.submit(game.pending.default)
    return game


def serve(folder: Path) -> None:
    """Answer each line, `WORK TABLES`, with the processor time that it took."""
    for line in sys.stdin:
        work, tables = line.rstrip().split(" ", 1)
        logs = [log_of(folder, name, seed) for seed, name in enumerate(TABLES[tables])]
        scenarios = [replay(log).scenario for log in logs]
        jobs: dict[str, Callable[[], object]] = {
            "play": lambda: list(map(played, scenarios, range(len(scenarios)))),  # noqa: B023 - called at once
            "replay": lambda: list(map(replay, logs * 5)),  # noqa: B023
            "audit": lambda: list(map(audit, logs)),  # noqa: B023
        }
        began = time.process_time()
        jobs[work]()
        print(time.process_time() - began, flush=True)


def log_of(folder: Path, name: str, seed: int) -> bytes:
    path = folder / f"{name}-{seed}.jsonl"
    if not path.exists():
        path.write_bytes(played(load_scenario(folder / "replays" / f"{name}.toml"), seed).log_bytes())
    return path.read_bytes()


def start(source: Path, folder: Path) -> subprocess.Popen[str]:
    command = [sys.executable, __file__, "--serve", str(folder)]
    environment = {**os.environ, "PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def seconds(version: subprocess.Popen[str], job: str) -> float:
    assert version.stdin and version.stdout
    print(job, file=version.stdin, flush=True)
    return float(version.stdout.readline())


def compare(commit: str, folder: Path) -> None:
    archive = subprocess.run(["git", "archive", commit, "src", "replays"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    with start(folder / "src", folder) as then, start(ROOT / "src", folder) as now:
        for job in (f"{work} {tables}" for tables in TABLES for work in WORK):
            turns = [(seconds(then, job), seconds(now, job)) for _ in range(TURNS + 1)][1:]
            ratio = median(ours / theirs for theirs, ours in turns)
            print(f"{job:<26} {ratio:.2f} times as long as at {commit}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", nargs="?", default=FIRST_RELEASE)
    parser.add_argument("--serve", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve:
        serve(arguments.serve)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            compare(arguments.commit, Path(scratch))
