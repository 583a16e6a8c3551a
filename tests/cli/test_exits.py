"""The real program, when its output, its workers or its own code fail. Only a verdict may give status 1."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from afteraction import Game
from tests.processes import children, running
from tests.server.running import COMMAND, PATIENCE, until
from tests.support import REPLAYS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")
WRITERS = [
    "--help",
    "demo",
    "audit uneven.jsonl",
    "replay overrun.jsonl --json",
    "watch overrun.jsonl",
    "pipe table.toml",
    "serve --port 0",
]


def ended(command, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, **streams}
    done = subprocess.run(command, text=True, timeout=PATIENCE, **streams)
    return done.returncode, done.stderr


def after(setup, *arguments):
    return [sys.executable, "-c", f"{setup}\nfrom afteraction.cli.main import main\nmain()", *arguments]


@pytest.fixture
def unread():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.parametrize("line", WRITERS)
def test_a_pipe_with_no_reader_ends_the_command_in_silence(line, unread):
    assert ended([*COMMAND, *line.split()], stdout=unread) == (141, "")


@pytest.mark.parametrize("line", WRITERS[:3])
def test_a_full_disk_gets_one_line(line):
    with Path("/dev/full").open("w") as full:
        status, message = ended([*COMMAND, *line.split()], stdout=full)
    assert (status, message) == (3, "afteraction: cannot write the output: No space left on device\n")


def test_a_reader_that_leaves_in_mid_game_stops_play_and_the_log_can_be_resumed():
    leave_at_the_first_move = """
import os
from afteraction.game.game import Game
submit = Game.submit
def leaving(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    os.dup2(writing, 1)
    return submit(*arguments)
Game.submit = leaving"""
    assert ended(after(leave_at_the_first_move, "play", "table.toml", "--auto", "--log", "cut.jsonl")) == (141, "")
    with Game.open("cut.jsonl") as game:
        assert game.pending


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("audit overrun.jsonl >&-", 0),
        ("-v audit overrun.jsonl 2>&-", 0),
        ("pipe table.toml <&-", 0),
        ("-v audit overrun.jsonl 2>/dev/full", 0),
        ("-v audit uneven.jsonl 2>/dev/full", 1),
        ("audit --nonsense 2>/dev/full", 2),
    ],
)
def test_a_closed_stream_or_a_full_standard_error_changes_no_status(line, status):
    assert ended(["sh", "-c", f'"$@" {line}', "sh", *COMMAND]) == (status, "")


@pytest.mark.parametrize("broken", ["play.load_scenario", "account.narrate"])
def test_an_unexpected_failure_gets_one_line_and_its_traceback_on_request(broken):
    command = after(f"from afteraction.cli import account, play\n{broken} = lambda _: 1 / 0", "demo")
    status, message = ended(command)
    assert (status, message.count("\n"), "ZeroDivisionError" in message) == (3, 1, True)
    assert "Traceback" in ended(command, env={**os.environ, "PYTHONDEVMODE": "1"})[1]


@contextmanager
def long_odds():
    """The command and its workers, once they have begun: each then has a second thread."""
    command = [*COMMAND, "odds", REPLAYS / "ten-v-ten.toml", "--at", "0", "--runs", "20000", "--workers", "2"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a run in the background inherits it ignored
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, preexec_fn=heed
    ) as process:
        try:
            until(lambda: sum(len(list(Path(f"/proc/{pid}/task").iterdir())) > 1 for pid in children(process.pid)) == 2)
            yield process, children(process.pid)
        finally:
            process.kill()


def test_ctrl_c_ends_odds_as_the_signal_does():
    with long_odds() as (process, _):
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=PATIENCE)[1].strip(), process.returncode) == ("", -signal.SIGINT)


def test_a_second_ctrl_c_does_not_wait_for_the_workers():
    with long_odds() as (process, workers):
        os.killpg(process.pid, signal.SIGINT)
        until(lambda: process.send_signal(signal.SIGINT) or process.poll() is not None)
        assert process.returncode == -signal.SIGINT
        until(lambda: not any(map(running, workers)))


def test_workers_end_with_a_killed_command():
    with long_odds() as (process, workers):
        process.kill()
        until(lambda: not any(map(running, workers)))
