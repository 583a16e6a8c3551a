"""`watch URL` through redirects and proxies, which these tests start on loopback."""

import os
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from afteraction.model import limits
from tests.support import REPLAYS, run

LOG = REPLAYS / "house.jsonl"
STREAM = b"".join(b"id: %d\ndata: %b\n\n" % pair for pair in enumerate(LOG.read_bytes().splitlines()))


@pytest.fixture(autouse=True)
def no_proxy_settings(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@contextmanager
def answering(status=200, body=STREAM, location=None):
    """Gives its address, and the targets that it has been asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(status)
            self.send_header("Content-Type", "text/event-stream")
            if location is not None:
                self.send_header("Location", location + self.path)
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_a_redirect_is_followed(status):
    with answering() as (new, _), answering(status, b"", new) as (old, _):
        assert run("watch", f"{old}/assaults/house").stdout == run("watch", LOG).stdout


def test_redirects_in_a_circle_get_one_message():
    with answering(302, b"", "") as (url, _):
        result = run("watch", f"{url}/assaults/house")
    assert (result.exit_code, "redirects" in result.stderr) == (2, True)


def test_the_proxy_is_used_except_where_the_settings_say_not(monkeypatch):
    with answering() as (url, direct), answering() as (proxy, proxied):
        monkeypatch.setenv("HTTP_PROXY", proxy)
        assert run("watch", f"{url}/assaults/far").exit_code == 0
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        assert run("watch", f"{url}/assaults/near").exit_code == 0
    assert (proxied, direct) == ([f"{url}/api/assaults/far/stream"], ["/api/assaults/near/stream"])


def test_an_unusable_proxy_gets_one_message_without_its_password(monkeypatch):
    with answering() as (url, _):
        monkeypatch.setenv("ALL_PROXY", url.replace("http://", "gopher://me:hush@"))
        result = run("watch", f"{url}/assaults/house")
    assert (result.exit_code, "proxy settings" in result.stderr, "hush" in result.output) == (2, True, False)


def test_a_line_that_never_ends_is_refused_at_the_limit():
    with answering(body=b"data: " + b"x" * (limits.LOG_LINE_BYTES + 2_000)) as (url, _):
        result = run("watch", f"{url}/assaults/house")
    assert (result.exit_code, "4,000,000 bytes" in result.stderr) == (2, True)
