"""Routes behind the table in a page: its picture, and what a gesture means. None of them changes a log."""

from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from litestar.response import Stream

from afteraction.api.gestures import Drop, Meant, Reachable, meant
from afteraction.api.messages import Order
from afteraction.api.picture import PictureQuery, Showing, picture
from afteraction.api.rehearsal import Rehearsal, rehearse
from afteraction.model.commands import Auto, unwrapped
from afteraction.model.language import Language
from afteraction.server import jobs
from afteraction.server.access import AnyRequest, current_room, failures, hub_of
from afteraction.server.downloads import attachment
from afteraction.server.workers import encoded

_FEW_EVENTS = 100


@get("/assaults/{id:str}/film", include_in_schema=False)
async def frames(
    request: AnyRequest,
    id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=-1)] = -1,
    lang: FromQuery[Language] = "en",
) -> Showing:
    room = await current_room(request, id)
    hub = hub_of(request)
    reads = hub.long_reads if after < 0 or room.seq - after > _FEW_EVENTS else hub.short_reads
    return encoded(Showing, await reads.read(room, picture, PictureQuery(after)))


@get("/assaults/{id:str}/reach", include_in_schema=False)
async def reach(
    request: AnyRequest, id: FromPath[str], team: FromQuery[str], lang: FromQuery[Language] = "en"
) -> Reachable:
    room = await current_room(request, id)
    return encoded(Reachable, await hub_of(request).short_reads.read(room, jobs.reach, team))


@post("/assaults/{id:str}/drop", status_code=200, include_in_schema=False)
async def drop(request: AnyRequest, id: FromPath[str], data: JSONBody[Drop]) -> Meant:
    room = await current_room(request, id)
    return encoded(Meant, await hub_of(request).short_reads.read(room, meant, data))


@post("/assaults/{id:str}/rehearse", status_code=200, include_in_schema=False)
async def rehearsal(request: AnyRequest, id: FromPath[str], data: JSONBody[Order]) -> Rehearsal:
    room = await current_room(request, id)
    hub = hub_of(request)
    thinks = unwrapped(data.read(room.game.history.scenario)) == Auto("good")
    reads = hub.long_reads if thinks else hub.short_reads
    return encoded(Rehearsal, await reads.read(room, rehearse, data))


@get(
    "/assaults/{id:str}/replay", media_type="text/html", responses=failures(404), summary="Download the offline replay"
)
async def replay_page(request: AnyRequest, id: FromPath[str], lang: FromQuery[Language] = "en") -> Stream:
    hub = hub_of(request)
    html = await hub.long_reads.read_log(await hub.current(id), jobs.offline_replay)
    return attachment(html, f"{id}.html", "text/html", hub.precedence)


ROUTES = [frames, reach, drop, rehearsal, replay_page]
