"""A table's name in an address. It may be any text, but the router sees a path decoded, and cuts it at each slash."""

import re
from typing import cast
from urllib.parse import parse_qs, quote, unquote

from litestar.types import ASGIApp, Receive, Scope, Send

_ADDRESSES = (re.compile(r"(/api/tables/)(.+)(/stream)/?"), re.compile(r"(/tables/)(.+?)(/overlay|)/?"))


def keeping_names_whole(app: ASGIApp) -> ASGIApp:
    """The routes get the name still encoded, as one part of the path."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        sent = scope.get("raw_path", b"").decode("latin-1")
        for address in _ADDRESSES:
            if parts := address.fullmatch(sent):
                start, name, end = parts.groups()
                scope = cast(Scope, {**scope, "path": start + quote(_meant(name, scope), safe="") + end})
        await app(scope, receive, send)

    return route


def _meant(name: str, scope: Scope) -> str:
    """Clients drop `.` and `..` from a path, however they are encoded, so `-` stands for the name in the query."""
    query = parse_qs(scope["query_string"].decode("latin-1"))
    return query["name"][0] if name == "-" and "name" in query else unquote(name)
