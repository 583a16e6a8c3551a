"""A log file that a server shares with other programs."""

import pytest

from afteraction import Game, Seeded, StoreError, audit
from afteraction.log.shared_file import SharedFile
from tests.game.tables import OPENING, played
from tests.log.contract import SharedStoreContract


class TestSharedFile(SharedStoreContract):
    @pytest.fixture
    def connect(self, tmp_path):
        return lambda: SharedFile(tmp_path / "log.jsonl")


@pytest.mark.parametrize(
    "copied",
    [
        lambda data: data[:-1],
        lambda data: data + b"\n\n",
        lambda data: data + b'{"hash":"12',
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    ],
    ids=["no last line end", "blank lines", "torn", "saved on Windows"],
)
def test_two_writers_take_turns_on_a_log_however_it_ends(tmp_path, copied):
    log = tmp_path / "log.jsonl"
    log.write_bytes(copied(played(OPENING).log_bytes()))
    one, other = Game.open(SharedFile(log)), Game.open(SharedFile(log))
    for game in (one, other, other, one):
        game.refresh()
        game.note("mine")
    assert audit(log.read_bytes(), expect=one.history.head).clean


@pytest.mark.parametrize("ending", [b"", b'{"ha'], ids=["whole", "torn"])
def test_a_batch_is_not_chained_on_to_another_log_of_the_same_length(tmp_path, ending):
    log = tmp_path / "log.jsonl"
    game = played(OPENING, Seeded(1), SharedFile(log))
    other = played(OPENING, Seeded(2)).log_bytes() + ending
    log.write_bytes(other)
    with pytest.raises(StoreError, match="another program replaced the log"):
        game.note("mine")
    assert log.read_bytes() == other
