"""What lies between a page and its server: a proxy on loopback, which a test can make fail in several ways."""

import socket
import socketserver
import threading
from contextlib import suppress

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Type: text/html\r\nContent-Length: 12\r\n\r\n<h1>502</h1>"


class Network(socketserver.ThreadingTCPServer):
    """`fault` is given each request's first bytes, and says what becomes of it.

    With None it passes, and with bytes those are its answer. "cut" hangs up, and "swallow" never answers.
    "lose the answer" passes it on, and hangs up when the answer comes.
    """

    daemon_threads = True
    request_queue_size = 100

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Link)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.behind = port
        self.fault = lambda request: None
        self.links = []
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def go_down(self, how="cut"):
        self.fault = lambda request: how
        for link in self.links:
            if how == "swallow":
                link.silent = True
            else:
                link.cut()

    def come_back(self):
        self.fault = lambda request: None

    def __exit__(self, *_):
        self.go_down()
        self.shutdown()
        self.server_close()


class _Link(socketserver.BaseRequestHandler):
    silent = False
    losing = False

    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.behind)) as self.onward:
            self.server.links.append(self)
            threading.Thread(target=self.carry_back, daemon=True).start()
            while data := self.request.recv(65_536):
                if data.startswith((b"GET ", b"POST ")):
                    fault = self.server.fault(data)
                    self.silent = fault == "swallow"
                    self.losing = fault == "lose the answer"
                    if isinstance(fault, bytes):
                        self.request.sendall(fault.replace(b"\r\n", b"\r\nConnection: close\r\n", 1))
                        self.silent = True
                    elif fault == "cut":
                        break
                if not self.silent:
                    self.onward.sendall(data)
            self.cut()

    def carry_back(self):
        with suppress(OSError):
            while (data := self.onward.recv(65_536)) and not self.losing:
                if not self.silent:
                    self.request.sendall(data)
        if not self.silent:
            self.cut()

    def cut(self):
        for end in (self.request, self.onward):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
