"""The served folder holds ordinary logs, which other programs may write too."""

import pytest

from afteraction import Game, Seeded, audit
from tests.game.tables import FIGHT, OPENING, played
from tests.server.running import Assault, error
from tests.support import run


def ids(server, **query):
    return [card["id"] for card in server.http.get("/api/assaults", params=query).json()["assaults"]]


def test_a_log_put_in_the_folder_is_watched_until_it_is_seated(server, folder):
    played(OPENING, log=folder / "club night.jsonl").close()
    path = "/api/assaults/club%20night"
    assert "club night" in ids(server)
    assert server.http.get(path).json()["seated"] is False
    assault = Assault(server, server.http.post(f"{path}/seats").json())
    assert error(server.http.post(f"{path}/seats")) == (409, "seated")
    assert assault.send("roll 6 1", "Red").is_success


def test_moves_made_by_the_command_line_reach_spectators_and_play_goes_on(assault, server, folder):
    log = folder / f"{assault.id}.jsonl"
    with server.stream(assault.path) as stream:
        assert run("play", log, "--moves", "-", stdin=OPENING).exit_code == 0
        lines = log.read_bytes().splitlines()
        assert [message.data for message in stream.through(len(lines) - 1)] == lines
    assert error(assault.send("roll 6 1")) == (409, "stale")
    assert assault.send("roll 6 1", expect=len(lines) - 1).is_success
    assert audit(log.read_bytes()).clean


def test_while_another_program_holds_a_log_it_can_be_read_but_not_written(assault, folder):
    with Game.open(folder / f"{assault.id}.jsonl"):
        refused = assault.send("hold a1")
        assert (error(refused), assault.get("/state").status_code) == ((503, "store-failed"), 200)
    assert str(folder) not in refused.text
    assert assault.send("hold a1").is_success


def test_a_torn_tail_is_never_told_and_is_set_aside_by_the_next_command(assault, server, folder):
    log = folder / f"{assault.id}.jsonl"
    whole, draft = log.read_bytes(), folder / f"{assault.id}.draft"
    draft.write_bytes(whole)
    with Game.open(draft) as game:
        game.play("auto")
    torn = draft.read_bytes()[len(whole) : -30]
    log.write_bytes(whole + torn)
    with server.stream(assault.path) as stream:
        assert assault.get("/log").content == whole
        assault.play("hold a1")
        assert [message.data for message in stream.through(assault.seq)] == log.read_bytes().splitlines()
    assert (folder / f"{assault.id}.jsonl.torn-1").read_bytes() == torn
    assert audit(log.read_bytes()).clean


def test_a_removed_log_ends_its_streams_and_is_not_found(assault, server, folder):
    with server.stream(assault.path) as stream:
        stream.through(assault.seq)
        (folder / f"{assault.id}.jsonl").unlink()
        assert list(stream) == []
    assert error(assault.get("/state")) == (404, "not-found")


@pytest.mark.parametrize("moves", ["", OPENING, FIGHT], ids=["shorter", "as-long", "longer"])
def test_a_replaced_log_is_served_afresh(server, folder, moves):
    name = f"replaced-{len(moves)}"
    log, path = folder / f"{name}.jsonl", f"/api/assaults/{name}/log"
    played(OPENING, Seeded(1), log, meta={name: "1"}).close()
    assert (server.http.get(path).content, ids(server, meta=f"{name}=1")) == (log.read_bytes(), [name])
    log.unlink()
    played(moves, Seeded(2), log, meta={name: "2"}).close()
    assert (server.http.get(path).content, ids(server, meta=f"{name}=2")) == (log.read_bytes(), [name])


def test_no_command_is_chained_on_to_a_log_that_took_anothers_place(assault, server, folder):
    other = server.create().get("/log").content
    log = folder / f"{assault.id}.jsonl"
    log.write_bytes(other)
    assert (error(assault.send("hold a1")), log.read_bytes()) == ((422, "damaged"), other)


@pytest.mark.parametrize("data", [b"", b'{"some": "data"}\n', b"\xff" * 100])
def test_a_file_that_is_no_log_is_not_listed(server, folder, data):
    name = f"other-{len(data)}"
    (folder / f"{name}.jsonl").write_bytes(data)
    assert name not in ids(server)
    assert error(server.http.get(f"/api/assaults/{name}")) == (422, "damaged")


def test_an_edited_log_is_reported_at_its_seq(server, folder):
    lines = played(FIGHT).log_bytes().splitlines(keepends=True)
    lines[4] = lines[4].replace(b'"seq":4', b'"seq":4 ')
    (folder / "edited.jsonl").write_bytes(b"".join(lines))
    response = server.http.get("/api/assaults/edited/state")
    assert (error(response), response.json()["error"]["seq"]) == ((422, "damaged"), 4)
