"""Committed events only, in order, with no gap and no repeat."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.game.tables import FIGHT
from tests.server.running import error, until


def test_a_stream_is_the_stored_lines_from_the_first_and_then_live(assault, server):
    assault.send("note Ж \u2028 ends no line")
    with server.stream(assault.path) as stream:
        assault.post("/try", move="hold a1")
        assault.send("allocate d1")
        assault.play(FIGHT)
        assert stream.through(assault.seq) == [(str(seq), line) for seq, line in enumerate(assault.lines())]


def test_a_stream_resumes_after_any_id(assault, server):
    assault.play(FIGHT)
    lines = assault.lines()
    for last in range(assault.seq):
        with server.stream(assault.path, last, after=0) as stream:
            assert [message.data for message in stream.through(assault.seq)] == lines[last + 1 :]


def test_a_spectator_who_keeps_reconnecting_during_play_misses_nothing(assault, server):
    last, seen = assault.seq + 40, []
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(assault.play, "note x\n" * 40)
        while len(seen) <= last:
            with server.stream(assault.path, seen[-1].id if seen else None) as stream:
                seen.append(next(iter(stream)))
        playing.result()
    assert [message.data for message in seen] == assault.lines()


@pytest.mark.parametrize(("last", "wanted"), [("9999", (409, "stale")), ("x", (400, "bad-input"))])
def test_an_id_that_was_never_sent_is_refused(assault, server, last, wanted):
    assert error(server.http.get(f"{assault.path}/stream", headers={"Last-Event-ID": last})) == wanted


def test_on_request_each_batch_comes_with_its_state_and_narration(assault, server):
    with server.stream(assault.path, after=assault.seq, state=True) as stream:
        answers = [assault.play(move) for move in FIGHT.splitlines()]
        assert [message.json() for message in stream.through(assault.seq)] == answers
    assert all(answer["narration"] and answer["state"]["pending"] for answer in answers)


def test_a_quiet_stream_has_heartbeats_and_no_empty_events(assault, server):
    with server.stream(assault.path, after=assault.seq) as stream:
        assert [stream.block() for _ in range(3)] == [b"retry: 1000", b": heartbeat", b": heartbeat"]


def test_a_spectator_who_leaves_frees_the_place(assault, server):
    with server.stream(assault.path) as stream, server.stream("/api/tables/empty") as table:
        stream.block(), table.block()
        assert server.streams_open() >= 2
    assert until(lambda: server.streams_open() == 0)


def told(*assaults):
    return [(f"{one.id}:{seq}", line) for one in assaults for seq, line in enumerate(one.lines())]


def test_a_table_waits_for_its_first_assault_and_moves_on_to_each_next(server):
    name = "Стол 1 %41?"
    with server.stream(f"/api/tables/{quote(name)}") as stream:
        first = server.create(table=name)
        first.play(FIGHT)
        server.create(table="another")
        second, third = server.create(table=name), server.create(table=name)
        third.play("hold a1")
        assert stream.through(f"{third.id}:{third.seq}") == told(first, second, third)


def test_a_table_begins_with_its_latest_assault_and_resumes_in_an_earlier_one(server):
    first, second = server.create(table="resumed"), server.create(table="resumed")
    for last, wanted in [
        (None, told(second)),
        ("forgotten:3", told(second)),
        (f"{first.id}:1", told(first, second)[2:]),
        (f"{first.id}:{first.seq}", told(second)),
    ]:
        with server.stream("/api/tables/resumed", last) as stream:
            assert stream.through(f"{second.id}:{second.seq}") == wanted


def test_a_damaged_log_does_not_keep_a_table_from_its_next_assault(server, folder):
    first = server.create(table="damaged")
    with (folder / f"{first.id}.jsonl").open("ab") as file:
        file.write(b"rubbish\n")
    with server.stream("/api/tables/damaged", f"{first.id}:{first.seq}") as stream:
        second = server.create(table="damaged")
        assert stream.through(f"{second.id}:{second.seq}") == told(second)
