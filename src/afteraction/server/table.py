"""Routes behind the table in a page: its picture, and what a gesture means. None of them changes a log."""

from typing import Annotated
from urllib.parse import quote

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter

from afteraction.api import gestures
from afteraction.api.gestures import Drop, Meant, Reachable
from afteraction.api.picture import PictureQuery, Showing, offline_replay, picture
from afteraction.model.language import Language
from afteraction.server.access import AnyRequest, current_room, failures, hub_of, log_of
from afteraction.server.room import in_thread


@get("/assaults/{id:str}/film", include_in_schema=False)
async def frames(
    request: AnyRequest,
    id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=-1)] = -1,
    lang: FromQuery[Language] = "en",
) -> Showing:
    room = await current_room(request, id)
    return await room.change(lambda game: picture(game.history, PictureQuery(after)))


@get("/assaults/{id:str}/reach", include_in_schema=False)
async def reach(
    request: AnyRequest, id: FromPath[str], team: FromQuery[str], lang: FromQuery[Language] = "en"
) -> Reachable:
    room = await hub_of(request).room(id)
    return await room.change(lambda game: gestures.reach(game, team))


@post("/assaults/{id:str}/drop", status_code=200, include_in_schema=False)
async def drop(request: AnyRequest, id: FromPath[str], data: JSONBody[Drop]) -> Meant:
    room = await hub_of(request).room(id)
    return await room.change(lambda game: gestures.meant(game.history, data))


@get(
    "/assaults/{id:str}/replay", media_type="text/html", responses=failures(404), summary="Download the offline replay"
)
async def replay_page(request: AnyRequest, id: FromPath[str], lang: FromQuery[Language] = "en") -> Response[str]:
    room = await current_room(request, id)
    html = await in_thread(offline_replay, log_of(room))
    name = f"attachment; filename*=UTF-8''{quote(id, safe='')}.html"
    return Response(html, media_type="text/html", headers={"Content-Disposition": name})


ROUTES = [frames, reach, drop, replay_page]
