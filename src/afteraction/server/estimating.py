"""Routes for odds. The runs are played in other processes, one request at a time, so that no table waits for them."""

import time
from typing import Annotated, Any

from litestar import get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from afteraction.analysis.odds import RUNS, SEED, odds
from afteraction.analysis.simulate import cores
from afteraction.analysis.workers import worker_pool
from afteraction.game.dice import Seeded
from afteraction.game.game import Game
from afteraction.model.errors import InputError
from afteraction.model.language import Language, say
from afteraction.model.limits import Text
from afteraction.model.state import State
from afteraction.server.access import BEARER, AnyRequest, check_key, current_room, failures, hub_of
from afteraction.server.creating import read_scenario
from afteraction.server.errors import deny
from afteraction.server.hub import Hub
from afteraction.server.room import in_thread
from afteraction.server.settings import ODDS_RUNS, ODDS_SECONDS, ODDS_WAITING
from afteraction.text.odds import odds_sections, odds_summary


class Sketch(Struct, forbid_unknown_fields=True):
    """`scenario` is the text of a scenario file, or its structure. Its record is played first."""

    scenario: str | dict[str, Any]
    runs: Annotated[int, Meta(ge=1, le=ODDS_RUNS)] = RUNS
    seed: Text = SEED


def _work_out(hub: Hub, state: State, runs: int, seed: str) -> dict[str, Any]:
    deadline = time.monotonic() + ODDS_SECONDS

    def carry_on(*_: int) -> None:
        if hub.closing or time.monotonic() > deadline:
            raise InputError(
                say("These odds would take more than {seconds} seconds. Ask for fewer runs.", seconds=ODDS_SECONDS)
            )

    # Forking a process that has threads is unsafe. One core is left for play.
    with worker_pool(max(1, cores() - 1), "spawn") as pool:
        found = odds(state, runs=runs, seed=seed, executor=pool, progress=carry_on)
    return {**odds_summary(found, state.scenario.units), "sections": odds_sections(found, state)}


async def _in_turn(hub: Hub, state: State, runs: int, seed: str) -> dict[str, Any]:
    if hub.odds_waiting >= ODDS_WAITING:
        raise deny("too-many", say("The server is busy with other odds. Try again shortly."))
    hub.odds_waiting += 1
    try:
        async with hub.odds_turn:
            return await in_thread(_work_out, hub, state, runs, seed)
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
) -> dict[str, Any]:
    """The object that `afteraction odds --json` prints, and its table as `sections`."""
    room = await current_room(request, id)
    history = room.game.history
    at = room.seq if seq is None else seq or history.batches[0].seq
    return {"seq": at, "seed": seed, **await _in_turn(hub_of(request), history.node_ending_at(at).state, runs, seed)}


@post(
    "/odds", status_code=200, security=BEARER, responses=failures(401, 413, 422), summary="Work out a scenario's odds"
)
async def scenario_odds(
    request: AnyRequest, data: JSONBody[Sketch], lang: FromQuery[Language] = "en"
) -> dict[str, Any]:
    """Nothing is stored. Needs the server's key, if it has one."""
    check_key(request)

    def set_up() -> Game:
        scenario = read_scenario(data.scenario)
        game = Game.start(scenario, dice=Seeded(data.seed))
        game.play("\n" * (scenario.record_line - 1) + scenario.record)
        return game

    game = await in_thread(set_up)
    return {
        "seq": game.history.seq,
        "seed": data.seed,
        **await _in_turn(hub_of(request), game.state, data.runs, data.seed),
    }


ROUTES = [assault_odds, scenario_odds]
