import json
import subprocess
import sys

from tests.server.running import PATIENCE
from tests.support import ROOT


def test_the_benchmark_runs_and_no_spectator_loses_an_event():
    options = ["--spectators", "40", "--tables", "4", "--moves", "3", "--crowd", "3", "--rounds", "1", "--pause", "0"]
    command = [sys.executable, ROOT / "tools" / "bench_streams.py", *options, "--limit", str(PATIENCE)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout, result.stderr
    report = json.loads(result.stdout)
    assert [(report[name]["deliveries"], report[name]["lost"]) for name in ("afteraction", "bare")] == [(120, 0)] * 2
    assert all(report["crowd"][load]["served"] >= 3 for load in ("watching", "opening", "downloading"))
