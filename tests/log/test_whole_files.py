"""A file appears whole or not at all, and a try that fails never blocks the next."""

import os
import subprocess
import sys
from itertools import count

import pytest

from afteraction import Game, Sealed, StoreError, audit
from afteraction.log.disk import write_over
from afteraction.log.folder import Folder
from tests.game.tables import OPENING, played
from tests.log.failing import fail
from tests.support import REPLAYS, run

HOUSE = REPLAYS / "house.jsonl"
posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes, links or pipes")

# Each child ends as a kill would, with no tidying, at its nth call that changes the disk.
KILLED = """
import os, sys
from itertools import count
import filelock
from afteraction import Game, Sealed
from tests.game.tables import skirmish

def doomed(real):
    return lambda *given, **named: os._exit(9) if next(calls) == nth else real(*given, **named)

scenario = skirmish()
for nth in count():
    calls = count()
    os.mkdir(folder := f"{sys.argv[1]}/{nth}")
    if not os.fork():
        for name in ("write", "fsync", "link", "unlink", "rename"):
            setattr(os, name, doomed(getattr(os, name)))
        Game.start(scenario, dice=Sealed(), log=f"{folder}/log.jsonl")
        os._exit(0)
    if os.waitstatus_to_exitcode(os.wait()[1]) != 9:
        break
"""


@posix
def test_a_start_that_is_killed_at_any_step_leaves_a_playable_log_or_room_for_one(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], cwd=REPLAYS.parent, check=True)
    existed = set()
    for folder in tmp_path.iterdir():
        path = folder / "log.jsonl"
        existed.add(path.exists())
        with Game.open(path) if path.exists() else played(dice=Sealed(), log=path) as game:
            game.play(f"{OPENING}\nroll\nreveal")
        assert audit(path).dice.recomputed == 2
        assert run("audit", folder).exit_code == 0
    assert existed == {False, True}


@pytest.mark.parametrize(
    "command", [("new", "out.toml"), ("fork", HOUSE, "out.jsonl"), ("render", HOUSE, "-o", "out.svg")], ids=str
)
def test_a_command_that_fails_to_write_leaves_nothing_and_can_be_run_again(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    for nth in (0, 1):
        fail(monkeypatch, nth)
        assert "No space left" in run(*command).stderr
        assert [left for left in tmp_path.iterdir() if left.suffix != ".lock"] == []
    fail(monkeypatch, None)
    assert run(*command).exit_code == 0
    assert [made.name for made in tmp_path.iterdir() if made.suffix != ".lock"] == [command[-1]]


def test_a_render_that_fails_leaves_the_good_file(tmp_path, monkeypatch):
    picture = tmp_path / "out.svg"
    picture.write_text("good")
    fail(monkeypatch, 0)
    assert "No space left" in run("render", HOUSE, "-o", picture).stderr
    assert picture.read_text() == "good"


def test_seats_that_failed_to_be_written_can_be_given_again(tmp_path, monkeypatch):
    played(log=tmp_path / "log.jsonl").close()
    folder = Folder(tmp_path)
    for nth in count():
        fail(monkeypatch, nth)
        try:
            assert folder.give_seats("log", {"hash": "Red"})
            break
        except StoreError:
            assert folder.seats("log") == {}
    assert nth >= 2
    assert folder.seats("log") == {"hash": "Red"}


@posix
def test_a_file_written_over_keeps_its_permissions_and_the_link_to_it(tmp_path):
    real = tmp_path / "real"
    real.write_text("old")
    real.chmod(0o660)
    link = tmp_path / "link"
    link.symlink_to(real)
    write_over(link, b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o660)


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "out.svg")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_over(pipe, b"picture")
        assert reader.read() == b"picture"
