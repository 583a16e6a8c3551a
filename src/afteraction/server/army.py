"""Routes that read army files. They come as bytes, so no path is ever opened."""

from litestar import post
from litestar.params import FromQuery, JSONBody

from afteraction.api.army import ArmyFiles, ArmyList, ArmyQuery, army
from afteraction.api.army_units import ArmyUnits, army_units
from afteraction.model.language import Language
from afteraction.server.access import AnyRequest, failures, hub_of
from afteraction.server.settings import ARMY_BODY_BYTES
from afteraction.server.workers import encoded


@post(
    "/army",
    status_code=200,
    responses=failures(413),
    request_max_body_size=ARMY_BODY_BYTES,
    summary="List the teams in army files",
)
async def army_profiles(request: AnyRequest, data: JSONBody[ArmyQuery], lang: FromQuery[Language] = "en") -> ArmyList:
    """The object that `afteraction army --json` prints. Nothing is stored."""
    return encoded(ArmyList, await hub_of(request).long_reads.answer(army, data))


@post("/editor/army", status_code=200, request_max_body_size=ARMY_BODY_BYTES, include_in_schema=False)
async def units(request: AnyRequest, data: JSONBody[ArmyFiles], lang: FromQuery[Language] = "en") -> ArmyUnits:
    return encoded(ArmyUnits, await hub_of(request).long_reads.answer(army_units, data))


ROUTES = [army_profiles, units]
