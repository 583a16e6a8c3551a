"""The route that reads army files. They come as bytes, so no path is ever opened."""

from litestar import post
from litestar.params import FromQuery, JSONBody

from afteraction.api.army import ArmyList, ArmyQuery, army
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


ROUTES = [army_profiles]
