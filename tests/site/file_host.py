"""The plainest of file hosts, on loopback: it sets no header of its own, and knows few types."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return _TYPES.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        if not self.server.cut:
            super().do_GET()

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """While it is `cut`, it drops every connection unanswered."""

    request_queue_size = 64

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.cut = False

    def handle_error(self, *_):
        """A browser may hang up in the middle of a file."""


@contextmanager
def hosting(folder: Path) -> Iterator[FileHost]:
    with FileHost(folder) as host:
        Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
