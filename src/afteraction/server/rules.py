"""Routes about the rules, which need no assault."""

from typing import Any

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody

from afteraction.api import rules as catalogue
from afteraction.api.ask import Askable, Reply, askable
from afteraction.model.language import Language
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL
from afteraction.server import jobs
from afteraction.server.access import AnyRequest, failures, hub_of
from afteraction.server.workers import encoded


@post("/ask/{kind:str}", status_code=200, responses=failures(), summary="Get a ruling from plain facts")
async def ruling(
    request: AnyRequest, kind: FromPath[str], data: JSONBody[dict[str, object]], lang: FromQuery[Language] = "en"
) -> Reply:
    """docs/server.md lists each `kind`, with the facts that it takes."""
    return encoded(Reply, await hub_of(request).long_reads.answer(jobs.ruling, kind, data))


@get("/questions", sync_to_thread=True, summary="List what may be asked under each rule set")
def questions(lang: FromQuery[Language] = "en") -> list[Askable]:
    return askable()


@get("/profiles", sync_to_thread=True, summary="List the ready-made teams")
def profiles(
    rules: FromQuery[str] = USUAL, units: FromQuery[Units] = "in", revision: FromQuery[int | None] = None
) -> dict[str, dict[str, Any]]:
    return catalogue.profiles(catalogue.ProfilesQuery(rules, units, revision))


ROUTES = [ruling, questions, profiles]
