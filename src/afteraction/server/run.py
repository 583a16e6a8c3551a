"""Run the server on a socket until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from contextlib import suppress

import structlog
import uvicorn

from afteraction.server.app import make_app
from afteraction.server.hub import Hub


class Server(uvicorn.Server):
    def __init__(self, hub: Hub) -> None:
        # uvicorn's access log would show query strings.
        options = {"log_config": None, "access_log": False, "timeout_graceful_shutdown": 5, "ws": "none"}
        super().__init__(uvicorn.Config(make_app(hub), lifespan="on", interface="asgi3", **options))  # type: ignore[arg-type]
        self._hub = hub

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hub.close()
        asyncio.get_running_loop().call_later(1, self._drop_stalled)
        await super().shutdown(sockets)

    def _drop_stalled(self) -> None:
        """A spectator that reads nothing can never be sent the end of its stream."""
        for connection in list(self.server_state.connections):
            if connection.transport.get_write_buffer_size():
                connection.transport.abort()


class _Relay(logging.Handler):
    """Warnings from uvicorn and psycopg, in the form of the server's own records."""

    def emit(self, record: logging.LogRecord) -> None:
        log = structlog.get_logger("afteraction")
        log.log(min(record.levelno, logging.ERROR), record.getMessage(), source=record.name, exc_info=record.exc_info)


def run(hub: Hub, listener: socket.socket) -> None:
    # A thread that plans a charge hands over this often, so that other tables hardly notice it.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = max(soft, hub.settings.streams + 1_024)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    logging.getLogger().addHandler(_Relay(logging.WARNING))
    server = Server(hub)
    gc.freeze()  # a full collection pauses every stream, and need not walk the imports each time
    # uvicorn raises the signal again once it has stopped, which would turn a clean stop into a failure.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, server.handle_exit)
    server.run([listener])
