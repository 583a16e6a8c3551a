"""Routes for odds. The runs are played in other processes, one request at a time, so that no table waits for them."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict

from afteraction.analysis.simulate import SEED, cores
from afteraction.analysis.workers import worker_pool
from afteraction.api.odds import OddsQuery, OddsReport, odds
from afteraction.api.quick_odds import QuickOddsQuery, QuickOddsReport, quick_odds
from afteraction.api.starting import Creation, GivenScenario, start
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

Report = TypeVar("Report", bound=OddsReport)


class Sketch(Struct, forbid_unknown_fields=True):
    """`scenario` is the text of a scenario file, or its structure. Its record is played first."""

    scenario: GivenScenario
    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] | None = None
    seed: Text = SEED


class QuickSketch(QuickOddsQuery):
    """Each side is text such as `7 Confident Veteran Rifle/MG, 2 Bazooka`. A `gap` with no unit is in inches."""

    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] | None = None


def _work_out(hub: Hub, question: Callable[..., Report]) -> Report:
    deadline = time.monotonic() + ODDS_SECONDS

    def carry_on(*_: int) -> None:
        if hub.closing or time.monotonic() > deadline:
            raise InputError(
                say("These odds would take more than {seconds} seconds. Ask for fewer runs.", seconds=ODDS_SECONDS)
            )

    # Forking a process that has threads is unsafe. One core is left for play.
    with worker_pool(max(1, cores() - 1), "spawn") as pool:
        return question(executor=pool, progress=carry_on)


async def _in_turn(hub: Hub, question: Callable[..., Report]) -> Report:
    if hub.odds_waiting >= ODDS_WAITING:
        raise deny("too-many", say("The server is busy with other odds. Try again shortly."))
    hub.odds_waiting += 1
    try:
        async with hub.odds_turn:
            return await in_thread(_work_out, hub, question)
    finally:
        hub.odds_waiting -= 1


@get("/assaults/{id:str}/odds", responses=failures(404), summary="Work out an assault's odds")
async def assault_odds(
    request: AnyRequest,
    id: FromPath[str],
    seq: Annotated[int | None, QueryParameter(ge=0, description="The end of a batch; by default, the last.")] = None,
    runs: Annotated[int | None, QueryParameter(ge=1, le=ODDS_RUNS)] = None,
    seed: Annotated[str, QueryParameter(max_length=200)] = SEED,
    lang: FromQuery[Language] = "en",
) -> OddsReport:
    """The object that `afteraction odds --json` prints, and its table as `sections`."""
    room = await current_room(request, id)
    query = OddsQuery(room.seq if seq is None else seq, runs, seed)
    hub = hub_of(request)

    async def work_out() -> bytes:
        return encode(await _in_turn(hub, partial(odds, room.game.history, query)))

    return encoded(OddsReport, await hub.answers.get((room.head, lang, odds, encode(query)), work_out))


@post(
    "/odds", status_code=200, security=BEARER, responses=failures(401, 413, 422), summary="Work out a scenario's odds"
)
async def scenario_odds(request: AnyRequest, data: JSONBody[Sketch], lang: FromQuery[Language] = "en") -> OddsReport:
    """Nothing is stored. Needs the server's key, if it has one."""
    check_key(request)
    game = await in_thread(start, Creation(data.scenario, seed=data.seed))
    return await _in_turn(hub_of(request), partial(odds, game.history, OddsQuery(runs=data.runs, seed=data.seed)))


@post(
    "/quick-odds",
    status_code=200,
    security=BEARER,
    responses=failures(401, 413),
    summary="Work out the odds of two forces, given as text",
)
async def forces_odds(
    request: AnyRequest, data: JSONBody[QuickSketch], lang: FromQuery[Language] = "en"
) -> QuickOddsReport:
    """Nothing is stored. Needs the server's key, if it has one."""
    check_key(request)
    return await _in_turn(hub_of(request), partial(quick_odds, **asdict(data)))


ROUTES = [assault_odds, scenario_odds, forces_odds]
