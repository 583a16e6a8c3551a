"""Routes behind the scenario editor. The scenario itself stays in the browser until an assault is created."""

from typing import Any

from litestar import get, post
from litestar.params import FromQuery, JSONBody

from afteraction.api import editor
from afteraction.api.editor import Both, Draft, File, Preview, Terms
from afteraction.model.language import Language
from afteraction.server.access import AnyRequest, hub_of
from afteraction.server.workers import encoded


@post("/editor/preview", status_code=200, include_in_schema=False)
async def preview(request: AnyRequest, data: JSONBody[Draft], lang: FromQuery[Language] = "en") -> Preview:
    return encoded(Preview, await hub_of(request).short_reads.answer(editor.preview, data))


@post("/editor/file", status_code=200, include_in_schema=False)
async def convert(request: AnyRequest, data: JSONBody[File], lang: FromQuery[Language] = "en") -> Both:
    return encoded(Both, await hub_of(request).long_reads.answer(editor.convert, data))


@get("/editor/terms", sync_to_thread=False, include_in_schema=False)
def terms(lang: FromQuery[Language] = "en") -> Terms:
    return editor.terms()


@get("/editor/example", sync_to_thread=False, include_in_schema=False)
def example() -> dict[str, Any]:
    return editor.example()


ROUTES = [preview, convert, terms, example]
