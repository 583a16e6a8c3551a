"""Stopping, dying and starting again."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

from afteraction import commands as c
from tests.game.tables import FIGHT, played
from tests.server.running import COMMAND, PATIENCE, Assault, Server, until


def test_after_a_kill_a_retry_is_applied_once_and_watch_goes_on_by_itself(tmp_path):
    out, logs = tmp_path / "out", tmp_path / "logs"
    with Server(logs) as first, out.open("wb") as file:
        assault = first.create(seed="restart")
        link = f"{first.url}/assaults/{assault.id}"
        with subprocess.Popen([*COMMAND, "watch", link, "--json"], stdout=file, stderr=subprocess.PIPE) as watcher:
            try:
                seq, answer = assault.seq, assault.send("charge a1 d1", "Red", key="k").json()
                until(lambda: out.read_bytes().count(b"\n") == assault.seq + 1)
                first.kill()
                with Server(logs, port=first.port) as assault.server:
                    assert assault.send("charge a1 d1", "Red", key="k", expect=seq).json() == answer | {"repeat": True}
                    assault.finish()
                    complaints = watcher.communicate(timeout=PATIENCE)[1]
            finally:
                watcher.kill()
    assert (watcher.returncode, b"reconnecting" in complaints) == (0, True)
    assert [json.loads(line)["seq"] for line in out.read_bytes().splitlines()] == list(range(assault.seq + 1))


def test_a_stalled_spectator_delays_neither_play_nor_a_clean_stop(tmp_path):
    game = played()
    for _ in range(600):  # about 10 MB, which is more than sockets will buffer
        game.submit(c.Note("🎲" * 2_000))
    (tmp_path / "long.jsonl").write_bytes(game.log_bytes())
    with Server(tmp_path) as server, socket.socket() as stalled, ThreadPoolExecutor() as pool:
        assault = Assault(server, server.http.post("/api/assaults/long/seats").json())
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1_024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(b"GET /api/assaults/long/stream HTTP/1.1\r\nHost: localhost\r\n\r\n")
        with server.stream(assault.path, assault.seq) as lively, server.stream("/api/tables/empty") as waiting:
            assault.play(FIGHT)
            assert lively.through(assault.seq)
            poll = pool.submit(assault.get, "/events", after=assault.seq, wait=25)
            until(lambda: server.streams_open() == 4)
            assert server.stop() == 0
            assert (list(lively), list(waiting), poll.result().json()["entries"]) == ([], [], [])
        assert {json.loads(line)["level"] for line in server.log().splitlines()} == {"info"}
