"""Routes about the rules, which need no assault."""

from typing import Any

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody

from afteraction.api import rules as catalogue
from afteraction.api.ask import Reply, ask, read_question
from afteraction.model.language import Language
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL
from afteraction.server.access import failures


@post(
    "/ask/{kind:str}",
    status_code=200,
    sync_to_thread=True,
    responses=failures(),
    summary="Get a ruling from plain facts",
)
def ruling(kind: FromPath[str], data: JSONBody[dict[str, object]], lang: FromQuery[Language] = "en") -> Reply:
    """`kind` is allocate, save or motivation. docs/server.md gives the facts that each takes."""
    return ask(read_question(kind, data))


@get("/profiles", sync_to_thread=True, summary="List the ready-made teams")
def profiles(rules: FromQuery[str] = USUAL, units: FromQuery[Units] = "in") -> dict[str, dict[str, Any]]:
    return catalogue.profiles(catalogue.ProfilesQuery(rules, units))


ROUTES = [ruling, profiles]
