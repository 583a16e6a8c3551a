"""The browser table: one page, and the modules that it loads."""

from functools import cache
from importlib.resources import files
from pathlib import PurePosixPath

from litestar import Response, get
from litestar.params import FromPath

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


@cache
def _files() -> dict[str, bytes]:
    folder = files("afteraction") / "web"
    return {file.name: file.read_bytes() for file in folder.iterdir() if PurePosixPath(file.name).suffix in _TYPES}


def _file(name: str) -> Response[bytes]:
    if name not in _files():
        raise deny("not-found", "there is no such file")
    return Response(_files()[name], media_type=_TYPES[PurePosixPath(name).suffix], headers=_HEADERS)


_PAGES = [
    "/",
    "/editor",
    "/ask",
    *(f"/{kind}/{{name:str}}{end}" for kind in ("assaults", "tables") for end in ("", "/overlay")),
]


@get(_PAGES, include_in_schema=False)
async def index() -> Response[bytes]:
    return _file("index.html")


@get("/static/{name:str}", include_in_schema=False)
async def static(name: FromPath[str]) -> Response[bytes]:
    return _file(name)


ROUTES = [index, static]
