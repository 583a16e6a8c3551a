"""Routes that create assaults, seat them and list them."""

from typing import Annotated

import structlog
from litestar import get, post
from litestar.params import FromPath, JSONBody, QueryParameter
from msgspec import Struct

from afteraction.api.messages import problem
from afteraction.api.starting import Creation, dice_of, scenario_of
from afteraction.api.state_view import StateView, view_at
from afteraction.engine.refusal import Refused
from afteraction.log.archive import Card
from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say
from afteraction.server.access import BEARER, AnyRequest, check_key, current_room, failures, hub_of, seat_of
from afteraction.server.errors import Denied, deny
from afteraction.server.room import Room, in_thread
from afteraction.server.seats import Tokens, new_seats
from afteraction.server.settings import PAGE


class Seated(Struct):
    id: str
    tokens: Tokens
    state: StateView


class Listing(Struct):
    """Newest first. Send `next` as `before` for the following page."""

    assaults: list[Card]
    next: int | None


class Seat(Struct):
    seat: str


async def _seated(room: Room, tokens: Tokens) -> Seated:
    structlog.get_logger("afteraction").info("seated", assault=room.id)
    return Seated(room.id, tokens, await room.reply(view_at, room.game.history, room.seq))


@post("/assaults", security=BEARER, responses=failures(401, 413, 422), summary="Create an assault")
async def create(request: AnyRequest, data: JSONBody[Creation]) -> Seated:
    """Plays the scenario's record, if it has one. Needs the server's key, if it has one."""
    check_key(request)
    dice = dice_of(data)
    scenario = await in_thread(scenario_of, data)
    try:
        return await _seated(*await hub_of(request).create(scenario, dice))
    except Refused as refused:
        raise Denied(problem(refused, scenario)) from None


@get("/assaults", responses=failures(), summary="List assaults")
async def list_assaults(
    request: AnyRequest,
    meta: Annotated[list[str] | None, QueryParameter(description="FIELD=VALUE. Repeat it to narrow the list.")] = None,
    before: Annotated[int | None, QueryParameter(ge=0, le=2**62)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=PAGE)] = 50,
) -> Listing:
    pairs = [text.partition("=") for text in meta or ()]
    for field, _, _ in (pair for pair in pairs if not pair[1]):
        raise InputError(say("meta: write FIELD=VALUE, not {field}", field=quoted(field)))
    wanted = {field: value for field, _, value in pairs}
    if len(wanted) < len(set(pairs)):
        return Listing([], None)
    cards = await in_thread(hub_of(request).archive.cards, wanted, before, limit + 1)
    return Listing(cards[:limit], cards[limit - 1].order if len(cards) > limit else None)


@post("/assaults/{id:str}/seats", security=BEARER, responses=failures(401, 404, 409), summary="Seat a log")
async def seat_log(request: AnyRequest, id: FromPath[str]) -> Seated:
    """A log that was put in the folder has no seats, and can only be watched until this gives it some."""
    check_key(request)
    room = await current_room(request, id)
    tokens, seats = new_seats(room.game.history.scenario)
    if not await in_thread(hub_of(request).archive.give_seats, id, seats):
        raise deny("seated", say("this assault has its seats already"))
    return await _seated(room, tokens)


@get("/assaults/{id:str}/seat", security=BEARER, responses=failures(401, 404), summary="Say whose token this is")
async def whose_seat(request: AnyRequest, id: FromPath[str]) -> Seat:
    return Seat(await seat_of(request, await hub_of(request).room(id)))


ROUTES = [create, list_assaults, seat_log, whose_seat]
