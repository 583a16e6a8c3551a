"""What every request passes first: where it comes from, its turn, its language, and its line in the server's log."""

import re
import secrets
import time
from typing import cast
from urllib.parse import parse_qs

import structlog
from litestar.enums import ScopeType
from litestar.status_codes import WS_1008_POLICY_VIOLATION
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from afteraction.api.messages import Failure, Problem
from afteraction.log.entry import encode
from afteraction.model.language import say, speaking
from afteraction.server.precedence import Precedence
from afteraction.server.settings import Settings

_LOOPBACK = re.compile(r"(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?", re.IGNORECASE)
_PORT = re.compile(r":\d+$")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_ASSAULT = re.compile(r"/assaults/([^/]+)")
_PLAY = re.compile(r"/api/assaults/[^/]+/(commands|undo|redo|try)/?")
_HEADERS = [(b"x-content-type-options", b"nosniff"), (b"referrer-policy", b"same-origin")]


def _objection(headers: dict[bytes, bytes], settings: Settings) -> str | None:
    host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
    # With no key, anyone who can make a browser send a request here could otherwise drive the server.
    if not settings.key and not _LOOPBACK.fullmatch(host):
        return say("this server answers only to localhost; to serve other names, give it a key")
    if origin and not _is_own(origin, host, headers.get(b"sec-fetch-site")) and not {origin, "*"} & set(settings.cors):
        return say("pages from other sites may not use this server, unless it is started with --cors")
    return None


def _is_own(origin: str, host: str, fetch_site: bytes | None) -> bool:
    scheme, _, address = origin.partition("://")
    if host in (address, address + _DEFAULT_PORTS.get(scheme, "")):
        return True
    # A proxy may pass Host without its port. Then only the browser can say that the page came from another port.
    return _PORT.sub("", address) == host and fetch_site in (None, b"same-origin")


async def _refuse(send: Send, cause: str) -> None:
    await send({"type": "http.response.start", "status": 403, "headers": [(b"content-type", b"application/json")]})
    body = encode(Failure(Problem("forbidden", cause)))
    await send({"type": "http.response.body", "body": body, "more_body": False})


async def _answer_head(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Answer as GET would, and end after the headers. A stream then stops, as it does when its reader leaves."""

    async def headers_only(message: Message) -> None:
        if message["type"] == "http.response.start":
            await send(message)
            await send({"type": "http.response.body", "body": b"", "more_body": False})

    await app(cast(Scope, {**scope, "method": "GET"}), receive, headers_only)


def guarded(app: ASGIApp, settings: Settings, precedence: Precedence) -> ASGIApp:
    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in (ScopeType.HTTP, ScopeType.WEBSOCKET):
            return await app(scope, receive, send)
        began, request, path = time.monotonic(), secrets.token_hex(6), scope["path"]
        assault = _ASSAULT.search(path)

        def record(status: int) -> None:
            # No query string and no header is logged, so that no token can be.
            facts = {"method": scope.get("method", "GET"), "path": path, "status": status}
            structlog.get_logger("afteraction").info("request", **facts, ms=round((time.monotonic() - began) * 1e3, 1))

        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"x-request-id", request.encode())]
                record(message["status"])
            elif message["type"] == "websocket.accept":
                record(101)
            await send(message)

        asked = parse_qs(scope["query_string"].decode("latin-1")).get("lang")
        with (
            structlog.contextvars.bound_contextvars(request=request, assault=assault and assault[1]),
            speaking("ru" if asked == ["ru"] else "en"),
        ):
            if cause := _objection(dict(scope["headers"]), settings):
                if scope["type"] == ScopeType.HTTP:
                    return await _refuse(stamped, cause)
                record(403)  # the answer to a socket that is closed before it is accepted
                return await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION, "reason": ""})
            if not _PLAY.fullmatch(path):
                await precedence.give_way()
            if scope.get("method") == "HEAD":
                return await _answer_head(app, scope, receive, stamped)
            return await app(scope, receive, stamped)

    return guard
