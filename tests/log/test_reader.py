"""What a reader makes of a log that was cut, damaged, mailed or re-formatted."""

import json
from codecs import BOM_UTF8

import pytest

from afteraction import Game, InputError, LogDamaged, audit, replay
from afteraction import commands as c
from afteraction.log.file import FileStore
from afteraction.log.reader import Reader, split_lines
from afteraction.log.store import MemoryStore
from afteraction.model import limits
from afteraction.model.events import FORMAT
from tests.game.tables import FIGHT, played
from tests.log.forge import chained, entries, forged

GAME = played(f"note жребий 🎲\n{FIGHT}")
LOG = GAME.log_bytes()
LINES = LOG.splitlines(keepends=True)


def test_the_chain_is_as_the_format_says():
    assert chained(entries(LOG)) == LOG


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_log_cut_at_any_byte_reads_to_its_last_whole_batch(end):
    log = LOG.replace(b"\n", end)
    # A batch is whole from its last brace on.
    ends = [len(b"".join(LINES[: batch.seq + 1]).replace(b"\n", end)) - len(end) for batch in GAME.history.batches]
    for cut in range(len(log) + 1):
        reader, whole = Reader(), [at for at in ends if at <= cut]
        assert list(reader.batches(split_lines(log[:cut]))) == GAME.history.batches[: len(whole)]
        kept = min(cut, whole[-1] + len(end)) if whole else 0
        assert (reader.size, reader.torn) == (kept, cut - kept)


def test_a_log_cut_before_play_began_says_so():
    with pytest.raises(LogDamaged, match="cut short before play began"):
        replay(LINES[0] + LINES[1][:9])
    with pytest.raises(InputError, match="empty"):
        replay(b"")


def test_zeros_that_a_crash_left_are_a_torn_tail():
    history = replay(LOG + LINES[0][:30] + bytes(500))
    assert (history.head, history.torn) == (GAME.history.head, 530)


def test_any_changed_byte_is_damage_at_its_own_line_and_never_a_torn_tail():
    for at in range(len(LOG)):
        with pytest.raises((LogDamaged, InputError) if at < 9 else LogDamaged) as error:
            list(Reader().batches(split_lines(LOG[:at] + bytes([LOG[at] ^ 1]) + LOG[at + 1 :])))
        assert getattr(error.value, "seq", 0) == LOG.count(b"\n", 0, at)


def test_a_bad_line_in_an_unfinished_batch_is_damage_too():
    with pytest.raises(LogDamaged) as error:
        replay(b"".join(LINES[:-2]) + LINES[-2].replace(b'"seq"', b'"sec"'))
    assert error.value.seq == len(LINES) - 2


def test_a_writer_leaves_a_damaged_log_exactly_as_it_is(tmp_path):
    path, damaged = tmp_path / "log.jsonl", LOG.replace(b'"face":6', b'"face":5')[:-20]
    path.write_bytes(damaged)
    with pytest.raises(LogDamaged):
        Game.open(path)
    assert path.read_bytes() == damaged
    FileStore(path, create=False).close()  # the lock was let go


TRAVELLED = {
    "crlf": LOG.replace(b"\n", b"\r\n"),
    "crlf twice": LOG.replace(b"\n", b"\r\r\n"),
    "bom": BOM_UTF8 + LOG,
    "blank last lines": LOG + b"\n \r\n\t",
    "blank first lines": BOM_UTF8 + b"\r\n \n" + LOG,
    "no last line end": LOG[:-1],
    "half a last line end": LOG[:-1] + b"\r",
    "all": BOM_UTF8 + LOG.replace(b"\n", b"\r\n") + b"\r\n\r\n",
}


@pytest.mark.parametrize("how", TRAVELLED)
@pytest.mark.parametrize("kind", ["file", "memory"])
def test_a_log_that_went_through_mail_verifies_and_resumes(tmp_path, kind, how):
    path = tmp_path / "log.jsonl"
    path.write_bytes(TRAVELLED[how])
    assert audit(path, expect=GAME.history.head).clean
    store = FileStore(path, create=False) if kind == "file" else MemoryStore(TRAVELLED[how])
    with Game.open(store) as game:
        batch = game.submit(c.Note("arrived"))
        assert [json.loads(line)["entry"]["seq"] for line in store.lines(batch.seq - 1)] == [batch.seq - 1, batch.seq]
        assert audit(game.log_bytes(), expect=batch.head).clean
    assert (game.history.torn, bool(store.set_aside)) == (0, False)


def rewritten(**style):
    return "".join(json.dumps(json.loads(line), **style) + "\n" for line in LINES).encode()


REFORMATTED = {
    "spaces": rewritten(ensure_ascii=False),
    "indented": rewritten(indent=2),
    "sorted": rewritten(sort_keys=True, separators=(",", ":")),
    "escaped": rewritten(separators=(",", ":")),
    "array": json.dumps([json.loads(line) for line in LINES]).encode(),
    "indented array": json.dumps([json.loads(line) for line in LINES], indent=1).encode(),
    "carriage returns": LOG.replace(b"\n", b"\r"),
}


@pytest.mark.parametrize("how", REFORMATTED)
def test_a_reformatted_log_is_called_that(how):
    with pytest.raises(LogDamaged, match="re-formatted"):
        replay(REFORMATTED[how])


@pytest.mark.parametrize(
    ("data", "cause"), [(LOG.decode().encode("utf-16"), "UTF-16"), (b"Dear Sir,\n", "not a log")], ids=range(2)
)
def test_a_file_of_another_kind_is_unusable_and_not_damaged(data, cause):
    with pytest.raises(InputError, match=cause):
        replay(data)


@pytest.mark.parametrize("read", [replay, audit, Game.open])
def test_a_newer_format_is_refused_by_name_before_its_fields_are_judged(tmp_path, read):
    path = tmp_path / "log.jsonl"
    path.write_bytes(forged(LOG, "started", format=FORMAT + 1, weather="rain")[0])
    with pytest.raises(InputError, match=rf"log\.jsonl: this log is in format {FORMAT + 1}"):
        read(path)


def test_an_unknown_field_is_refused():
    log, seq = forged(LOG, "hits-scored", bonus=1)
    with pytest.raises(LogDamaged, match=f"seq {seq}: .*bonus"):
        replay(log)


def test_a_line_past_the_limit_is_refused(tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_bytes(LOG + LINES[0][:-2] + b" " * limits.LOG_LINE_BYTES + b"}\n")
    for log in (path, path.read_bytes()):
        with pytest.raises(InputError, match=f"seq {len(LINES)}: the line is longer"):
            replay(log)


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 100)
    (tmp_path / "log.jsonl").write_bytes(bytes(101))
    with pytest.raises(InputError, match="larger than 100 bytes"):
        replay(tmp_path / "log.jsonl")


def test_a_batch_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "BATCH_EVENTS", 2)
    with pytest.raises(InputError, match="more than 2 events"):
        replay(LOG)


def test_deep_nesting_is_damage():
    with pytest.raises(LogDamaged):
        replay(LOG + LINES[0][:83] + b"[" * 200_000 + b"}\n")


@pytest.mark.parametrize(("limit", "most"), [("LOG_LINE_BYTES", 250), ("BATCH_EVENTS", 2)])
def test_a_writer_never_stores_what_a_reader_would_refuse(monkeypatch, limit, most):
    game = played()
    before = game.log_bytes()
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(InputError, match="the limit"):
        game.play("roll 6 1")
    assert game.log_bytes() == before
