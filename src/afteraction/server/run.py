"""Run the server on a socket until it is told to stop."""

import signal
import socket
import sys
from contextlib import suppress

import uvicorn

from afteraction.server.app import make_app
from afteraction.server.hub import Hub


class Server(uvicorn.Server):
    def __init__(self, hub: Hub) -> None:
        # uvicorn's access log would show query strings. Only a stalled spectator outlasts the grace period.
        options = {"log_config": None, "access_log": False, "timeout_graceful_shutdown": 3, "ws": "none"}
        super().__init__(uvicorn.Config(make_app(hub), lifespan="on", interface="asgi3", **options))  # type: ignore[arg-type]
        self._hub = hub

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.close()
        await super().shutdown(sockets)


def run(hub: Hub, listener: socket.socket) -> None:
    # A thread that plans a charge hands over this often, so that other tables hardly notice it.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = max(soft, hub.settings.streams + 1_024)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    server = Server(hub)
    # uvicorn raises the signal again once it has stopped, which would turn a clean stop into a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])
