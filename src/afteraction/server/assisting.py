"""Routes that work things out for a page, so that the page needs no rule. None of them changes a log."""

from typing import Annotated
from urllib.parse import quote

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, JSONBody, QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from afteraction.analysis import ask
from afteraction.api import gestures
from afteraction.api.state_view import StateView, view_at
from afteraction.auditing.verdict import audit
from afteraction.drawing.counters import footprint
from afteraction.drawing.frames import Film, film
from afteraction.drawing.offline_replay import page
from afteraction.drawing.scene import route
from afteraction.drawing.shapes import Pieces
from afteraction.engine.table import Table
from afteraction.game.game import Game
from afteraction.game.history import replay
from afteraction.model import commands as c
from afteraction.model.errors import unknown
from afteraction.model.language import Language, say
from afteraction.model.limits import Name, Position
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.model.units import show
from afteraction.rules.v3.shooting import shots, why_not_fire
from afteraction.scenario.typed_values import fit
from afteraction.server.access import AnyRequest, current_room, failures, hub_of
from afteraction.server.room import in_thread
from afteraction.server.streams import check_reached
from afteraction.text.buttons import label
from afteraction.text.phrases import listed


class Showing(Struct):
    """`labels` words each choice, by its notation. `shooters` may give Defensive Fire, each with one of its weapons."""

    film: Film
    state: StateView
    labels: dict[str, str]
    sealed: bool
    shooters: dict[str, list[str]]


class Reachable(Struct):
    enemies: list[str]
    words: str
    pieces: Pieces


class Drop(Struct, forbid_unknown_fields=True):
    """With `correct`, the answer is a referee's correction of the table."""

    team: Name
    at: Position
    correct: bool = False


class Meant(Struct):
    command: c.Charge | c.Move | c.Take | c.Place


def _team(state: State, name: str) -> Team:
    if name not in state.scenario.index:
        raise unknown("team", name, state.scenario.index)
    return state.team(name)


def _shooters(table: Table) -> dict[str, list[str]]:
    return {
        team.id: [weapon.name for weapon in dict.fromkeys(team.weapons) if shots(table, team, weapon)]
        for team in table.state.defending_teams()
        if not why_not_fire(table, team)
    }


@get("/assaults/{id:str}/film", include_in_schema=False)
async def frames(
    request: AnyRequest,
    id: FromPath[str],
    after: Annotated[int, QueryParameter(ge=-1)] = -1,
    lang: FromQuery[Language] = "en",
) -> Showing:
    room = await current_room(request, id)
    check_reached(room, after)

    def draw(game: Game) -> Showing:
        history = game.history
        state, units = view_at(history, history.seq), history.scenario.units
        kind = state.pending.kind if state.pending else None
        choices = [state.pending.default, *state.pending.choices] if state.pending else []
        labels = {one.move: label(one.command, units, kind) for one in choices}
        sealed = history.started.dice.mode == "sealed" and not history.secret
        return Showing(
            film(history, after),
            state,
            labels,
            sealed,
            _shooters(history.engine.table(game.state)) if kind == "fire" else {},
        )

    return await room.change(draw)


@get("/assaults/{id:str}/reach", include_in_schema=False)
async def reach(
    request: AnyRequest, id: FromPath[str], team: FromQuery[str], lang: FromQuery[Language] = "en"
) -> Reachable:
    def plan(game: Game) -> Reachable:
        state, units = game.state, game.state.scenario.units
        mover = _team(state, team)
        found, pieces = gestures.reaches(game.history.engine.table(state), mover), Pieces()
        for one in found:
            path = [mover.base.centre, *one.route]
            pieces[f"route/reach {one.enemy}"] = route(path, "possible")
            pieces[f"past/end {one.enemy}"] = footprint(replace(mover, base=mover.base.at(path[-1])), "ghost")
            pieces[f"tape/target {one.enemy}"] = footprint(state.team(one.enemy), "target", 3_000)
        if not found:
            return Reachable([], say("{team} can reach no enemy.", team=team), pieces)
        enemies = listed(f"{one.enemy} ({show(one.length, units)})" for one in found)
        words = say("{team} can reach: {enemies}.", team=team, enemies=enemies)
        choices = game.pending.choices if game.pending else ()
        legal = {one.enemy for one in choices if isinstance(one, c.Charge) and one.team == team}
        if barred := [one.enemy for one in found if one.enemy not in legal]:
            words += " " + say("Not allowed just now: {enemies}. Try it to see why.", enemies=listed(barred))
        return Reachable([one.enemy for one in found], words, pieces)

    return await (await hub_of(request).room(id)).change(plan)


@post("/assaults/{id:str}/drop", status_code=200, include_in_schema=False)
async def drop(request: AnyRequest, id: FromPath[str], data: JSONBody[Drop]) -> Meant:
    def read(game: Game) -> Meant:
        state, team = game.state, _team(game.state, data.team)
        return Meant(
            c.Place(team.id, gestures.snapped(state, team, data.at))
            if data.correct
            else gestures.dropped(game.history.engine.table(state), team, data.at)
        )

    return await (await hub_of(request).room(id)).change(read)


@get(
    "/assaults/{id:str}/replay", media_type="text/html", responses=failures(404), summary="Download the offline replay"
)
async def replay_page(request: AnyRequest, id: FromPath[str], lang: FromQuery[Language] = "en") -> Response[str]:
    room = await current_room(request, id)
    log = b"\n".join(room.lines[: room.seq + 1]) + b"\n"
    name = f"attachment; filename*=UTF-8''{quote(id, safe='')}.html"
    html = await in_thread(lambda: page(replay(log), audit(log)))
    return Response(html, media_type="text/html", headers={"Content-Disposition": name})


@post("/ask/{kind:str}", status_code=200, responses=failures(), summary="Get a ruling from plain facts")
async def ruling(kind: FromPath[str], data: JSONBody[dict[str, object]], lang: FromQuery[Language] = "en") -> ask.Reply:
    """`kind` is allocate, save or motivation. docs/server.md gives the facts that each takes."""
    forms: dict[str, type[ask.Question]] = {
        "allocate": ask.AllocateQuestion,
        "save": ask.SaveQuestion,
        "motivation": ask.MotivationQuestion,
    }
    if kind not in forms:
        raise unknown("question", kind, forms)
    return await in_thread(lambda: ask.ask(fit(data, forms[kind])))


ROUTES = [frames, reach, drop, replay_page, ruling]
