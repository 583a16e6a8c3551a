"""Routes behind the scenario editor. The scenario itself stays in the browser until an assault is created."""

from importlib.resources import files
from typing import Any

from litestar import get, post
from litestar.params import FromQuery, JSONBody

from afteraction.api import editor
from afteraction.api.editor import Both, Draft, File, Preview, Terms
from afteraction.api.starting import read_scenario
from afteraction.model.language import Language
from afteraction.scenario.export import scenario_data


@post("/editor/preview", status_code=200, sync_to_thread=True, include_in_schema=False)
def preview(data: JSONBody[Draft], lang: FromQuery[Language] = "en") -> Preview:
    return editor.preview(data)


@post("/editor/file", status_code=200, sync_to_thread=True, include_in_schema=False)
def convert(data: JSONBody[File], lang: FromQuery[Language] = "en") -> Both:
    return editor.convert(data)


@get("/editor/terms", sync_to_thread=False, include_in_schema=False)
def terms(lang: FromQuery[Language] = "en") -> Terms:
    return editor.terms()


@get("/editor/example", sync_to_thread=True, include_in_schema=False)
def example() -> dict[str, Any]:
    demo = files("afteraction") / "cli" / "examples" / "demo.toml"
    return scenario_data(read_scenario(demo.read_text(encoding="utf-8")))


ROUTES = [preview, convert, terms, example]
