"""The list of assaults. Each log is folded by a worker, once for each change to it, and no room is opened."""

from functools import partial
from typing import Annotated

import msgspec
from litestar import get
from litestar.params import FromQuery, QueryParameter

from afteraction.api.listing import LISTED_LOG_BYTES, Listed, Listing, listed_from_log, unread
from afteraction.log.archive import Archive, Card
from afteraction.model.errors import AfteractionError, InputError, quoted
from afteraction.model.language import Language, say
from afteraction.server.access import AnyRequest, failures, hub_of
from afteraction.server.errors import Denied
from afteraction.server.hub import Hub
from afteraction.server.room import in_thread
from afteraction.server.settings import PAGE


@get("/assaults", responses=failures(), summary="List assaults")
async def list_assaults(
    request: AnyRequest,
    meta: Annotated[list[str] | None, QueryParameter(description="FIELD=VALUE. Repeat it to narrow the list.")] = None,
    before: Annotated[int | None, QueryParameter(ge=0, le=2**62)] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=PAGE)] = 50,
    lang: FromQuery[Language] = "en",
) -> Listing:
    pairs = [text.partition("=") for text in meta or ()]
    for field, _, _ in (pair for pair in pairs if not pair[1]):
        raise InputError(say("meta: write FIELD=VALUE, not {field}", field=quoted(field)))
    wanted = {field: value for field, _, value in pairs}
    if len(wanted) < len(set(pairs)):
        return Listing([], None)
    hub = hub_of(request)
    cards = await in_thread(hub.archive.cards, wanted, before, limit + 1)
    ids = [card.id for card in cards[:limit]]
    marks = await in_thread(hub.archive.marks, ids)
    times = await in_thread(hub.archive.last_moves, ids)
    assaults = [await _listed(hub, card, marks.get(card.id), times.get(card.id)) for card in cards[:limit]]
    return Listing(assaults, cards[limit - 1].order if len(cards) > limit else None)


async def _listed(hub: Hub, card: Card, mark: int | None, last_move: float | None) -> Listed:
    """Whatever goes wrong with one log, the list still has its card."""
    read = partial(_beginning, hub.archive, card.id)
    try:
        answer = await hub.short_reads.read_stored(mark, read, listed_from_log, card, last_move)
    except (AfteractionError, Denied):
        return unread(card, "", last_move)
    return msgspec.json.decode(answer, type=Listed)


def _beginning(archive: Archive, id: str) -> bytes:
    """The whole log, or its lines until they pass the limit."""
    store = archive.store(id)
    log = bytearray()
    for line in store.lines() if store else ():
        log += line
        if len(log) > LISTED_LOG_BYTES:
            break
    return bytes(log)


ROUTES = [list_assaults]
