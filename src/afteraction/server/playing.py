"""Routes that send commands."""

from functools import partial
from typing import Annotated

import msgspec
import structlog
from litestar import post
from litestar.params import FromPath, JSONBody, QueryParameter

from afteraction.api.messages import Order, Submission, Update
from afteraction.api.playing import RedoOrder, Trial, UndoOrder, attempt, played
from afteraction.engine.well_formed import checked
from afteraction.game.game import Game
from afteraction.game.retry import check_same_command
from afteraction.log.entry import Batch
from afteraction.model import commands as c
from afteraction.model.errors import InputError, KeyReused, Stale
from afteraction.server import jobs
from afteraction.server.access import BEARER, AnyRequest, failures, hub_of, seat_of
from afteraction.server.room import Room
from afteraction.server.seats import allowed

WithState = Annotated[bool, QueryParameter(name="state", description="Answer with the resulting state and narration.")]

_FAILURES = failures(401, 404, 409, 413)


async def _thought_out(request: AnyRequest, room: Room, order: Order, seq: int) -> list[c.Answer]:
    """The moves of `auto good` after `seq`, or none for another order. Thinking here would slow every table."""
    history = room.game.history
    try:
        if c.unwrapped(order.read(history.scenario)) != c.Auto("good"):
            return []
        if seq > room.seq:
            await room.refresh()
        decision = room.game.history.node_ending_at(seq).state.decision
    except InputError:
        return []  # it is refused in its turn, like any other order
    if not decision or decision.dice:
        return []
    moves = await hub_of(request).long_reads.read(room, jobs.good_moves, seq)
    return msgspec.json.decode(moves, type=list[c.Answer])


async def _submit(request: AnyRequest, id: str, data: Submission, *, with_state: bool) -> Update:
    room = await hub_of(request).room(id)
    seat = await seat_of(request, room)
    key = data.key or request.headers.get("idempotency-key") or None
    thought = await _thought_out(request, room, data, data.expect)

    def submit(game: Game) -> tuple[Batch, bool]:
        with game.history.engine.having_thought(thought):
            return submit_once(game)

    def submit_once(game: Game) -> tuple[Batch, bool]:
        history = game.history
        if earlier := history.batch_with_key(seat, key):
            if earlier.first != data.expect + 1:
                raise KeyReused(earlier.first, history.seq)
            check_same_command(history, checked(history.scenario, data.read(history.scenario)), earlier)
            return earlier, True
        if data.expect != history.seq:
            raise Stale(history.seq)
        command = allowed(game, seat, checked(history.scenario, data.read(history.scenario)))
        appends = room.store.appends
        # Nothing is appended if another server has just taken the same retry.
        return game.submit(command, by=seat, key=key, expect=data.expect), room.store.appends == appends

    with hub_of(request).precedence.command():
        batch, repeat = await room.change(submit)
        structlog.get_logger("afteraction").info("repeated" if repeat else "committed", seat=seat, seq=batch.seq)
        reply = partial(played, room.game.history, id, batch, repeat=repeat, with_state=with_state)
        return await room.reply(reply) if with_state else reply()


@post("/assaults/{id:str}/commands", status_code=200, security=BEARER, responses=_FAILURES, summary="Send a command")
async def send(
    request: AnyRequest, id: FromPath[str], data: JSONBody[Submission], with_state: WithState = True
) -> Update:
    """The answer comes once the batch is stored. The key may also come as the header Idempotency-Key."""
    return await _submit(request, id, data, with_state=with_state)


@post("/assaults/{id:str}/undo", status_code=200, security=BEARER, responses=_FAILURES, summary="Undo")
async def undo(
    request: AnyRequest, id: FromPath[str], data: JSONBody[UndoOrder], with_state: WithState = True
) -> Update:
    """If the answer is `consent-needed`, send `propose`; the other side agrees by undoing to the same seq."""
    return await _submit(request, id, data.submission(), with_state=with_state)


@post("/assaults/{id:str}/redo", status_code=200, security=BEARER, responses=_FAILURES, summary="Redo")
async def redo(
    request: AnyRequest, id: FromPath[str], data: JSONBody[RedoOrder], with_state: WithState = True
) -> Update:
    return await _submit(request, id, data.submission(), with_state=with_state)


@post("/assaults/{id:str}/try", status_code=200, security=BEARER, responses=_FAILURES, summary="Try a command")
async def try_command(request: AnyRequest, id: FromPath[str], data: JSONBody[Trial]) -> Update:
    """What it would do, for either side. Nothing is stored, and any dice come by chance, never from the seed."""
    room = await hub_of(request).room(id)
    await seat_of(request, room)
    seq = room.seq if data.expect is None else data.expect
    thought = await _thought_out(request, room, data, seq)

    def try_out(game: Game) -> Update:
        with game.history.engine.having_thought(thought if game.history.seq == seq else ()):
            return attempt(game, id, data)

    return await room.change(try_out)


ROUTES = [send, undo, redo, try_command]
