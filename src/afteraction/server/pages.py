"""The browser table: one page, and the modules that it loads."""

from collections.abc import Iterator
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from litestar import Response, get
from litestar.params import FromPath

from afteraction.drawing.svg import WEB
from afteraction.model.language import say
from afteraction.server.errors import deny

_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".json": "application/json",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'self'",
    "Cache-Control": "no-cache",
}


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif PurePosixPath(entry.name).suffix in _TYPES:
            yield prefix + entry.name, entry.read_bytes()


@cache
def _files() -> dict[str, bytes]:
    """By path. A request only looks one up here, so it can name nothing else on the disk."""
    return dict(_walk(WEB))


def _file(name: str) -> Response[bytes]:
    if name not in _files():
        raise deny("not-found", say("there is no such file"))
    return Response(_files()[name], media_type=_TYPES[PurePosixPath(name).suffix], headers=_HEADERS)


_PAGES = [
    "/",
    "/editor",
    "/ask",
    "/odds",
    *(f"/{kind}/{{name:str}}{end}" for kind in ("assaults", "tables") for end in ("", "/overlay")),
]


@get(_PAGES, include_in_schema=False)
async def index() -> Response[bytes]:
    return _file("index.html")


@get("/static/{name:path}", include_in_schema=False)
async def static(name: FromPath[str]) -> Response[bytes]:
    return _file(name.removeprefix("/"))


ROUTES = [index, static]
