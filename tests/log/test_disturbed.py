"""A log that other programs replace, remove or reach by another name while it is being written."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock, Timeout

from afteraction import Game, Seeded, StoreError, audit, replay
from afteraction.log import disk, file
from afteraction.log.file import FileStore
from afteraction.log.shared_file import SharedFile
from tests.game.tables import OPENING, played

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows does not let an open file be replaced or removed")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club").mkdir()
    return tmp_path / "club" / "log.jsonl"


def save_a_copy_over(path):
    os.replace(shutil.copy(path, path.with_name("copy")), path)  # noqa: PTH105 - `copy` may give a string


DISTURBANCES = {
    "saved by an editor": (save_a_copy_over, "replaced"),
    "removed": (lambda path: path.unlink(), "moved or removed"),
    "renamed": (lambda path: path.rename(path.with_name("other")), "moved or removed"),
    "its folder renamed": (lambda path: path.parent.rename(path.parent.with_name("other")), "moved or removed"),
    "an older copy": (lambda path: path.write_bytes(played(dice=Seeded(1)).log_bytes()), "changed"),
    "another of its size": (lambda path: path.write_bytes(played(OPENING, Seeded(2)).log_bytes()), "changed"),
    "added to": (lambda path: path.write_bytes(path.read_bytes() + b"\n"), "changed"),
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("reopened", [False, True])
@pytest.mark.parametrize("how", DISTURBANCES)
def test_a_move_is_refused_and_written_nowhere_once_the_log_is_disturbed(path, tmp_path, how, reopened):
    disturb, word = DISTURBANCES[how]
    game = played(OPENING, Seeded(1), path)
    if reopened:
        game.close()
        game = Game.open(path)
    head = game.history.head
    disturb(path)
    before = contents(tmp_path)
    for _ in range(2):
        with pytest.raises(StoreError, match=f"another program {word} the log while it was open; open it again"):
            game.play("roll")
    assert (game.history.head, contents(tmp_path)) == (head, before)


def test_after_that_refusal_the_log_can_be_opened_again_at_once(path):
    game = played(OPENING, log=path)
    save_a_copy_over(path)
    with pytest.raises(StoreError):
        game.note("lost")
    with Game.open(path) as again:
        again.note("kept")
    assert audit(path, expect=again.history.head).clean


def test_a_log_that_is_only_touched_plays_on(path):
    with played(log=path) as game:
        os.utime(path, (0, 0))
        game.note("still here")
    assert replay(path).head == game.history.head


def test_a_symbolic_link_that_is_saved_over_counts_as_the_log(path):
    played(log=path).close()
    link = path.with_name("link.jsonl")
    link.symlink_to(path)
    game = Game.open(link)
    save_a_copy_over(link)
    with pytest.raises(StoreError, match="replaced"):
        game.note("lost")


@pytest.mark.parametrize("store", [lambda path: path, SharedFile], ids=["held", "served"])
def test_a_log_that_is_replaced_during_the_sync_gets_no_receipt(path, monkeypatch, store):
    game = played(log=store(path))
    older = shutil.copy(path, path.with_name("older"))
    size = path.stat().st_size
    monkeypatch.setattr(disk, "sync", lambda fd: os.fstat(fd).st_size > size and shutil.move(older, path))
    with pytest.raises(StoreError, match="replaced"):
        game.note("lost")
    assert replay(path).head == game.history.head


def test_a_repair_cuts_off_nothing_that_it_has_not_read(path):
    game = played()
    path.write_bytes(game.log_bytes())
    store = FileStore(path, create=False)
    longer = played("note more").log_bytes()
    path.write_bytes(longer)
    with pytest.raises(StoreError, match="changed"):
        store.resume(game.history.seq + 1, len(game.log_bytes()), 0)
    store.close()
    assert path.read_bytes() == longer


def test_the_pipe_answers_with_the_refusal(path):
    played(log=path).close()
    command = [sys.executable, "-m", "afteraction", "pipe", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pipe:
        pipe.stdout.readline()
        save_a_copy_over(path)
        answers, _ = pipe.communicate(json.dumps({"move": "hold a1"}) + "\n", timeout=30)
    assert "another program replaced the log" in answers
    assert path.read_bytes() == played().log_bytes()


@pytest.mark.parametrize("link", [None, os.link, os.symlink], ids=["same name", "hard link", "symbolic link"])
def test_a_second_writer_is_refused_by_any_name_even_with_no_lock_file(path, tmp_path, link):
    with played(log=path) as game:
        path.with_name("log.jsonl.lock").unlink()
        name = tmp_path / "other.jsonl" if link else path
        if link:
            link(path, name)
        with pytest.raises(StoreError, match="another program is writing"):
            Game.open(name)
        with pytest.raises(StoreError, match="another program is writing"):
            Game.open(SharedFile(name)).note("from a server")
        game.note("mine")
    assert audit(path, expect=game.history.head).clean


def test_where_no_lock_holds_the_slower_writer_is_still_refused(path, monkeypatch):
    monkeypatch.setattr(file, "lock", lambda fd: True)
    one = played(log=path)
    path.with_name("log.jsonl.lock").unlink()
    with Game.open(path) as other:
        other.note("first")
    with pytest.raises(StoreError, match="changed"):
        one.note("second")
    assert audit(path, expect=other.history.head).clean


def test_a_writer_that_knows_only_the_lock_file_keeps_ours_out_and_is_kept_out(path):
    released = FileLock(f"{path}.lock", timeout=0)
    with played(log=path), pytest.raises(Timeout):
        released.acquire()
    with released, pytest.raises(StoreError, match="another program is writing"):
        Game.open(path)
