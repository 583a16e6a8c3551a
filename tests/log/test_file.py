"""A log file through crashes, full disks and second writers."""

import os
import subprocess
import sys
from itertools import count

import pytest

from afteraction import Game, Sealed, StoreError, audit, replay
from afteraction.log.file import FileStore
from afteraction.log.store import MemoryStore
from tests.game.tables import FIGHT, OPENING, played
from tests.log.failing import fail
from tests.support import run

LOG = played(FIGHT).log_bytes()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "log.jsonl"


def test_a_writer_cut_at_any_byte_of_a_batch_keeps_those_bytes_aside_and_plays_on(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda fd: None)  # hundreds of real syncs would prove nothing more
    before, after = played().log_bytes(), played("! hold a1").log_bytes()
    aside = path.with_name("log.jsonl.torn-1")
    for cut in range(len(before) + 1, len(after) - 1):
        path.write_bytes(after[:cut])
        with Game.open(path) as game:
            assert (game.history.torn, aside.read_bytes()) == (cut - len(before), after[len(before) : cut])
            game.play("! hold a1")
        assert path.read_bytes() == after
        aside.unlink()


def test_a_second_tear_does_not_overwrite_the_first(path):
    for tail in (b'{"ha', b'{"hash'):
        path.write_bytes(LOG + tail)
        Game.open(path).close()
    assert [aside.read_bytes() for aside in sorted(path.parent.glob("*.torn-*"))] == [b'{"ha', b'{"hash']


def test_a_store_in_memory_keeps_a_torn_tail_too():
    store = MemoryStore(LOG + b'{"ha')
    assert (Game.open(store).log_bytes(), store.set_aside) == (LOG, b'{"ha')


def test_a_reader_says_what_it_dropped_and_repairs_nothing(path):
    path.write_bytes(LOG + b'{"ha')
    result = run("replay", path)
    assert (result.exit_code, path.read_bytes(), list(path.parent.iterdir())) == (0, LOG + b'{"ha', [path])
    assert "unfinished batch" in result.stderr


def test_a_batch_is_synced_before_anyone_hears_of_it(path, monkeypatch):
    with played(log=path) as game:
        disk = fail(monkeypatch, None)
        game.subscribe(lambda moment: disk.calls.append("told"))
        game.note("safe")
    assert disk.calls == ["write", "fsync", "told"]


def test_a_short_write_is_finished(path, monkeypatch):
    disk = fail(monkeypatch, None)
    disk.write = lambda fd, data: os.write(fd, data[:100])
    played(FIGHT, log=path).close()
    assert path.read_bytes() == LOG


@pytest.mark.parametrize("nth", range(2 * len(FIGHT.split("\n"))))
@pytest.mark.parametrize("error", [None, KeyboardInterrupt()], ids=["full", "interrupted"])
def test_when_a_write_or_sync_fails_memory_never_runs_ahead_of_disk(path, monkeypatch, nth, error):
    game, heard, moves = played(log=path), [], FIGHT.split("\n")
    game.subscribe(heard.append, since=0)
    fail(monkeypatch, nth, error)
    with pytest.raises(KeyboardInterrupt if error else StoreError):
        game.play(FIGHT)
    assert len(game.history.batches) - 1 == nth // 2
    assert heard[-1].seq == game.history.seq
    with pytest.raises(StoreError, match="open it again"):
        game.note("the disk is well again, but this writer cannot know what it holds")
    with Game.open(path) as reopened:
        assert reopened.history.batches[: len(game.history.batches)] == game.history.batches
        reopened.play("\n".join(moves[len(reopened.history.batches) - 1 :]))
    assert path.read_bytes() == LOG


def test_a_game_that_fails_to_start_leaves_nothing_in_the_way_of_another_try(path, monkeypatch):
    for nth in count():
        disk = fail(monkeypatch, nth)
        try:
            played(dice=Sealed(), log=path).close()
            break
        except StoreError as error:
            assert "No space left" in str(error)
            assert [left for left in path.parent.iterdir() if left.suffix != ".lock"] == []
    assert nth == len(disk.calls) >= 3


def test_a_repair_that_fails_at_any_step_loses_no_byte(tmp_path, monkeypatch):
    torn = b'{"hash":"12'
    for nth in count():
        path = tmp_path / f"{nth}.jsonl"
        path.write_bytes(LOG + torn)
        disk = fail(monkeypatch, nth)
        try:
            Game.open(path).close()
            break
        except StoreError:
            Game.open(path).close()
        assert path.read_bytes() == LOG
        assert torn in [aside.read_bytes() for aside in tmp_path.glob(f"{path.name}.torn-*")]
    assert disk.calls[:2] == ["write", "fsync"]
    assert disk.calls[-2:] == ["ftruncate", "fsync"]


def test_a_second_writer_is_refused_until_the_first_closes_and_readers_never_are(path):
    with played(OPENING, log=path) as game:
        for name in (path, path.parent / ".." / path.parent.name / path.name):
            with pytest.raises(StoreError, match="another program is writing"):
                Game.open(name)
        game.play("roll 6 1")
        assert replay(path).head == game.history.head
    with Game.open(path) as second:
        assert second.state == game.state


def test_a_stray_secret_is_neither_used_nor_overwritten(path):
    secret = path.with_name("log.jsonl.secret")
    secret.write_text("of another game")
    with pytest.raises(StoreError, match="may belong to another game"):
        played(dice=Sealed(), log=path)
    assert (secret.read_text(), path.exists()) == ("of another game", False)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_only_its_owner_can_read_the_secret(path):
    played(dice=Sealed(), log=path).close()
    assert path.with_name("log.jsonl.secret").stat().st_mode & 0o077 == 0


def test_a_log_in_a_missing_folder_is_named(tmp_path):
    with pytest.raises(StoreError, match=r"log\.jsonl: cannot open it"):
        FileStore(tmp_path / "absent" / "log.jsonl", create=True)


WRITER = """
import sys
from afteraction import Game
game = Game.open(sys.argv[1])
while True:
    for move in ("auto", "undo"):
        print(game.play(move)[0].head, flush=True)
"""


def test_a_killed_writer_loses_nothing_that_it_acknowledged_and_frees_the_log(path):
    played(log=path).close()
    for moves in (2, 20):
        with subprocess.Popen([sys.executable, "-c", WRITER, path], stdout=subprocess.PIPE, text=True) as writer:
            try:
                acknowledged = [writer.stdout.readline() for _ in range(moves)]
                with pytest.raises(StoreError, match="another program is writing"):
                    Game.open(path)
            finally:
                writer.kill()
            acknowledged += [line for line in writer.stdout if line.endswith("\n")]
        with Game.open(path) as game:
            assert {head.strip() for head in acknowledged} <= {batch.head for batch in game.history.batches}
            game.switch(game.history.batches[0].seq)
        assert audit(path).clean
