"""A log past the limit is refused however it arrives."""

import os

import pytest

from afteraction import Game, InputError, audit, replay
from afteraction.log.store import MemoryStore
from afteraction.model import limits
from tests.game.tables import played
from tests.support import run

LOG = played().log_bytes()


@pytest.fixture(autouse=True)
def small_limit(monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", len(LOG) - 1)


@pytest.mark.parametrize("read", [audit, replay, lambda data: Game.open(MemoryStore(data))])
def test_bytes_past_the_limit_are_refused(read):
    with pytest.raises(InputError, match="the log is larger than"):
        read(LOG)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no /dev/fd")
def test_a_pipe_has_no_size_and_is_refused_all_the_same():
    out, into = os.pipe()
    os.write(into, LOG)
    os.close(into)
    with pytest.raises(InputError, match="the log is larger than"):
        audit(f"/dev/fd/{out}")
    os.close(out)


def test_the_chain_of_a_log_past_the_limit_can_still_be_checked(tmp_path):
    (log := tmp_path / "log.jsonl").write_bytes(LOG)
    assert "the log is larger than" in run("audit", log).output
    assert "The chain holds" in run("replay", log, "--chain").stdout
