"""Routes for odds and advice. Other processes play the runs, one request at a time, so that no table waits."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta
from msgspec.structs import replace

from afteraction.analysis.simulate import LEAST_WITHIN, SEED, cores
from afteraction.analysis.workers import worker_pool
from afteraction.api.advice import AdviceReport, advice_report
from afteraction.api.odds import OddsQuery, OddsReport, ScenarioOddsQuery, odds, odds_of_a_scenario
from afteraction.api.quick_odds import QuickOddsQuery, QuickOddsReport, quick_odds
from afteraction.api.runs import RunsQuery, players
from afteraction.log.entry import encode
from afteraction.model.language import Language, naming, say, spoken
from afteraction.server.access import BEARER, AnyRequest, check_key, current_room, failures, hub_of
from afteraction.server.errors import Busy, deny
from afteraction.server.hub import Hub
from afteraction.server.room import in_thread
from afteraction.server.settings import ODDS_RUNS, ODDS_SECONDS, ODDS_WAITING
from afteraction.server.workers import encoded

Report = TypeVar("Report")

AtSeq = Annotated[int | None, QueryParameter(ge=0, description="The end of a batch; by default, the last.")]
Runs = Annotated[int | None, QueryParameter(ge=1, le=ODDS_RUNS)]
Seed = Annotated[str, QueryParameter(max_length=200)]
Within = Annotated[
    float | None,
    QueryParameter(ge=LEAST_WITHIN, le=50, description="Play until each chance to win is known to so many points."),
]
Seconds = Annotated[float | None, QueryParameter(gt=0, description="A time limit, if shorter than the server's own.")]
Play = Annotated[
    list[str] | None, QueryParameter(description="`good` or `default` for both sides, or `SIDE=default` for one.")
]


class Sketch(ScenarioOddsQuery, kw_only=True):
    """`scenario` is the text of a scenario file, or its structure. Its record is played first."""

    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] | None = None


class QuickSketch(QuickOddsQuery, kw_only=True):
    """Each side is text such as `7 Confident Veteran Rifle/MG, 2 Bazooka`. A `gap` with no unit is in inches."""

    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] | None = None


def _work_out(hub: Hub, question: Callable[..., Report], query: RunsQuery) -> Report:
    in_time = replace(query, seconds=min(ODDS_SECONDS, query.seconds or ODDS_SECONDS))

    def carry_on(*_: int) -> None:
        if hub.closing:
            raise Busy

    # Forking a process that has threads is unsafe. One core is left for play.
    with worker_pool(max(1, cores() - 1), "spawn") as pool:
        return question(in_time, executor=pool, progress=carry_on)


async def _in_turn(hub: Hub, question: Callable[..., Report], query: RunsQuery) -> Report:
    if hub.odds_waiting >= ODDS_WAITING:
        raise deny("too-many", say("The server is busy with other odds. Try again shortly."))
    hub.odds_waiting += 1
    try:
        async with hub.odds_turn:
            return await in_thread(_work_out, hub, question, query)
    finally:
        hub.odds_waiting -= 1


async def _of_an_assault(
    request: AnyRequest, id: str, question: Callable[..., object], query: OddsQuery, play: list[str] | None
) -> bytes:
    hub = hub_of(request)
    room = await current_room(request, id)
    history = room.game.history
    seq = room.seq if query.seq is None else query.seq
    query = replace(query, seq=seq, play=players(play or (), history.scenario.sides))

    async def work_out() -> bytes:
        return encode(await _in_turn(hub, partial(question, history), query))

    return await hub.answers.get((room.head, spoken(), question, encode(query)), work_out)


@get("/assaults/{id:str}/odds", responses=failures(404), summary="Work out an assault's odds")
async def assault_odds(
    request: AnyRequest,
    id: FromPath[str],
    seq: AtSeq = None,
    runs: Runs = None,
    within: Within = None,
    seconds: Seconds = None,
    play: Play = None,
    seed: Seed = SEED,
    lang: FromQuery[Language] = "en",
) -> OddsReport:
    """The object that `afteraction odds --json` prints, and its table as `sections`."""
    query = OddsQuery(seq=seq, seed=seed, runs=runs, within=within, seconds=seconds)
    return encoded(OddsReport, await _of_an_assault(request, id, odds, query, play))


@get("/assaults/{id:str}/advice", responses=failures(404), summary="Rank the answers to the open decision")
async def assault_advice(
    request: AnyRequest,
    id: FromPath[str],
    seq: AtSeq = None,
    runs: Runs = None,
    within: Within = None,
    seconds: Seconds = None,
    play: Play = None,
    seed: Seed = SEED,
    lang: FromQuery[Language] = "en",
) -> AdviceReport:
    """The object that `afteraction advise --json` prints, and its table as `section`."""
    query = OddsQuery(seq=seq, seed=seed, runs=runs, within=within, seconds=seconds)
    return encoded(AdviceReport, await _of_an_assault(request, id, advice_report, query, play))


@post(
    "/odds", status_code=200, security=BEARER, responses=failures(401, 413, 422), summary="Work out a scenario's odds"
)
async def scenario_odds(request: AnyRequest, data: JSONBody[Sketch], lang: FromQuery[Language] = "en") -> OddsReport:
    """Nothing is stored. Needs the server's key, if it has one."""
    check_key(request)
    return await _in_turn(hub_of(request), odds_of_a_scenario, data)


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
    return await _in_turn(hub_of(request), naming()(quick_odds), data)


ROUTES = [assault_odds, assault_advice, scenario_odds, forces_odds]
