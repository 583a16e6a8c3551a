"""The socket over which pages hear where an assault stands, and the route that they ask instead."""

import json
import time
from urllib.parse import quote

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.running import PATIENCE, Server, error, until

FRIEND = "https://overlay.example"


def heard(socket, **wanted):
    return until(lambda: (news := json.loads(socket.recv(PATIENCE))) and wanted.items() <= news.items() and news)


def test_a_socket_tells_each_new_seq_and_repeats_it_as_its_heartbeat(server, assault):
    with server.news("assaults", assault.id) as socket:
        first = heard(socket)
        assert (first["assault"], first["seq"], first["heartbeat"]) == (assault.id, assault.seq, 0.2)
        assert abs(first["last_move"] - time.time()) < PATIENCE
        assert heard(socket) == first == server.http.get("/api/news/assaults", params={"name": assault.id}).json()
        assault.play("charge a1 d1")
        assert heard(socket, seq=assault.seq)["last_move"] > first["last_move"]


def test_a_table_s_socket_beats_while_it_waits_and_moves_on_to_each_assault(server):
    with server.news("tables", "socketed") as socket:
        assert [heard(socket)["assault"] for _ in range(2)] == [None, None]
        for _ in range(2):
            assault = server.create(table="socketed")
            assert heard(socket, assault=assault.id)["seq"] == assault.seq


def test_the_socket_of_a_missing_assault_closes_and_asking_gives_the_cause(server):
    with server.news("assaults", "none") as socket, pytest.raises(ConnectionClosed):
        socket.recv(PATIENCE)
    assert error(server.http.get("/api/news/assaults?name=none")) == (404, "not-found")


def test_sockets_pass_the_guard_count_as_streams_and_end_quietly_with_the_server(tmp_path):
    def refusal(**options):
        with pytest.raises(InvalidStatus) as refused, server.news("tables", "1", **options):
            pass
        return refused.value.response.status_code

    with Server(tmp_path, "--cors", FRIEND, "--streams", 2) as server:
        assert refusal(origin="https://other.example") == refusal(host="other.example") == 403
        with server.news("tables", "1", origin=FRIEND) as unread:
            with server.news("tables", "1", origin=server.url, host="127.0.0.1"):
                assert refusal() == 403
                assert error(server.http.get("/api/tables/1/stream")) == (429, "too-many")
                assert server.http.get("/api/news/tables?name=1").is_success
                server.create(table="1").finish()
            until(lambda: server.streams_open() == 1)
            assert server.stop() == 0
            assert json.loads(unread.recv(PATIENCE))
        assert {json.loads(line)["level"] for line in server.log().splitlines()} == {"info"}


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *((name, quote(name, safe="") + "/stream") for name in ("1/2", "/", "a//b/stream", "Стол ?#%41+", "...", "-")),
        ("3/4", "3/4/stream"),
        ("..", "-/stream?name=.."),
    ],
)
def test_a_table_of_any_name_has_its_stream_and_its_news(server, name, written):
    assault = server.create(table=name)
    with server.http.stream("GET", f"/api/tables/{written}") as response:
        assert next(line for line in response.iter_lines() if line.startswith("id: ")) == f"id: {assault.id}:0"
    assert server.http.get("/api/news/tables", params={"name": name}).json()["assault"] == assault.id
