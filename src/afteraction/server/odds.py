"""Routes for odds. The runs are played in other processes, one request at a time, so that no table waits for them."""

import time
from typing import Annotated

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from afteraction.analysis.odds import RUNS, SEED
from afteraction.analysis.simulate import cores
from afteraction.analysis.workers import worker_pool
from afteraction.api.odds import OddsQuery, OddsReport, odds
from afteraction.api.starting import Creation, GivenScenario, start
from afteraction.game.history import History
from afteraction.log.entry import encode
from afteraction.model.errors import InputError
from afteraction.model.language import Language, say
from afteraction.model.limits import Text
from afteraction.server.access import BEARER, AnyRequest, check_key, current_room, failures, hub_of
from afteraction.server.errors import deny
from afteraction.server.hub import Hub
from afteraction.server.room import in_thread
from afteraction.server.settings import ODDS_RUNS, ODDS_SECONDS, ODDS_WAITING
from afteraction.server.workers import encoded


class Sketch(Struct, forbid_unknown_fields=True):
    """`scenario` is the text of a scenario file, or its structure. Its record is played first."""

    scenario: GivenScenario
    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] = RUNS
    seed: Text = SEED


def _work_out(hub: Hub, history: History, query: OddsQuery) -> OddsReport:
    deadline = time.monotonic() + ODDS_SECONDS

    def carry_on(*_: int) -> None:
        if hub.closing or time.monotonic() > deadline:
            raise InputError(
                say("These odds would take more than {seconds} seconds. Ask for fewer runs.", seconds=ODDS_SECONDS)
            )

    # Forking a process that has threads is unsafe. One core is left for play.
    with worker_pool(max(1, cores() - 1), "spawn") as pool:
        return odds(history, query, executor=pool, progress=carry_on)


async def _in_turn(hub: Hub, history: History, query: OddsQuery) -> OddsReport:
    if hub.odds_waiting >= ODDS_WAITING:
        raise deny("too-many", say("The server is busy with other odds. Try again shortly."))
    hub.odds_waiting += 1
    try:
        async with hub.odds_turn:
            return await in_thread(_work_out, hub, history, query)
    finally:
        hub.odds_waiting -= 1


@get("/assaults/{id:str}/odds", responses=failures(404), summary="Work out an assault's odds")
async def assault_odds(
    request: AnyRequest,
    id: FromPath[str],
    seq: Annotated[int | None, QueryParameter(ge=0, description="The end of a batch; by default, the last.")] = None,
    runs: Annotated[int, QueryParameter(ge=1, le=ODDS_RUNS)] = RUNS,
    seed: Annotated[str, QueryParameter(max_length=200)] = SEED,
    lang: FromQuery[Language] = "en",
) -> OddsReport:
    """The object that `afteraction odds --json` prints, and its table as `sections`."""
    room = await current_room(request, id)
    query = OddsQuery(room.seq if seq is None else seq, runs, seed)
    hub = hub_of(request)

    async def work_out() -> bytes:
        return encode(await _in_turn(hub, room.game.history, query))

    return encoded(OddsReport, await hub.answers.get((room.head, lang, odds, encode(query)), work_out))


@post(
    "/odds", status_code=200, security=BEARER, responses=failures(401, 413, 422), summary="Work out a scenario's odds"
)
async def scenario_odds(request: AnyRequest, data: JSONBody[Sketch], lang: FromQuery[Language] = "en") -> OddsReport:
    """Nothing is stored. Needs the server's key, if it has one."""
    check_key(request)
    game = await in_thread(start, Creation(data.scenario, seed=data.seed))
    return await _in_turn(hub_of(request), game.history, OddsQuery(runs=data.runs, seed=data.seed))


ROUTES = [assault_odds, scenario_odds]
