"""Routes behind the scenario editor. The scenario itself stays in the browser until an assault is created."""

import re
from importlib.resources import files
from math import cos, radians, sin
from typing import Any

import tomlkit
from litestar import get, post
from litestar.params import FromQuery, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from afteraction.api.gestures import snapped
from afteraction.drawing.counters import footprint
from afteraction.drawing.frames import legend
from afteraction.drawing.lettering import Lettering
from afteraction.drawing.scene import Box, frame_of, measurement, table
from afteraction.drawing.shapes import LAYERS, Pieces, spot
from afteraction.game.engines import engine_for
from afteraction.geometry.measure import gap, nearest_first, overlap
from afteraction.model.errors import InputError
from afteraction.model.language import Language, say
from afteraction.model.state import State, initial
from afteraction.model.units import Units, exact, show
from afteraction.rules.registry import USUAL, names, rule_set_named
from afteraction.scenario.checks import check_overlaps, check_scenario
from afteraction.scenario.expand import profiles_of
from afteraction.scenario.export import scenario_data, scenario_text
from afteraction.scenario.form import ScenarioForm
from afteraction.scenario.load import draft_scenario, parse_table
from afteraction.scenario.typed_values import tidied
from afteraction.server.creating import read_scenario

_MEASURED = 3  # enemies


class Draft(Struct, forbid_unknown_fields=True):
    """`team` is the one in hand: it is measured to the enemy and, with `snap`, drawn into contact."""

    scenario: dict[str, Any]
    team: str | None = None
    snap: bool = False


class Preview(Struct):
    """`at` is where the team in hand ended up, in the game's units. `handle`, which turns it, is on the board."""

    pieces: Pieces
    layers: tuple[str, ...]
    box: Box
    legend: dict[str, str]
    fault: str | None
    at: tuple[float, float] | None = None
    handle: tuple[float, float] | None = None
    distances: str = ""


class SpecialRule(Struct):
    name: str
    text: str
    needs_a_team: bool


class Terms(Struct):
    """`groups` words each option that turns a group of rules off."""

    rule_sets: tuple[str, ...]
    groups: dict[str, str]
    specials: list[SpecialRule]


class File(Struct, forbid_unknown_fields=True):
    scenario: str | dict[str, Any]


class Both(Struct):
    text: str
    scenario: dict[str, Any]


def _in_hand(state: State, name: str, snap: bool) -> State:
    index, teams = state.scenario.index[name], list(state.teams)
    if snap:
        teams[index] = replace(
            teams[index], base=teams[index].base.at(snapped(state, teams[index], teams[index].base.centre))
        )
    return initial(replace(state.scenario, teams=tuple(teams)))


def _fault(state: State) -> str | None:
    try:
        check_scenario(state.scenario)
        check_overlaps(state.scenario)
        if state.scenario.start:
            engine_for(state.scenario).opening()
    except InputError as error:
        return str(error)
    return None


@post("/editor/preview", status_code=200, sync_to_thread=True, include_in_schema=False)
def preview(data: JSONBody[Draft], lang: FromQuery[Language] = "en") -> Preview:
    scenario = draft_scenario(data.scenario)
    if scenario.attacker not in scenario.platoon or len(scenario.teams) != len(scenario.index):
        check_scenario(scenario)
    state, units = initial(scenario), scenario.units
    if data.team not in scenario.index or data.team is None:
        return Preview(table(state, []), LAYERS, frame_of(state, True), legend(state), _fault(state))
    state = _in_hand(state, data.team, data.snap)
    team = state.team(data.team)
    pieces, side = table(state, [team]), scenario.side_of[team.id]
    enemies = [other for other in state.teams if scenario.side_of[other.id] != side and other.living]
    nearest = nearest_first((gap(team.base, enemy.base), enemy) for enemy in enemies)[:_MEASURED]
    words = [say("contact") if far <= scenario.options.tolerance else show(far, units) for far, _ in nearest]
    lettering, (across, down), turn = Lettering(state.teams), spot(team.base.centre), radians(team.facing / 1_000)
    arm = team.size[1] / 2_000 + 22
    handle = round(across + arm * sin(turn), 2), round(down - arm * cos(turn), 2)
    lettering.keep_clear(handle, 16)
    for (_, enemy), text in zip(nearest, words, strict=True):
        pieces |= measurement(team, enemy, text, lettering)
    for other in state.teams:
        if (
            other is not team
            and other.status != "removed"
            and overlap(team.base, other.base) > scenario.options.tolerance + 20
        ):
            pieces[f"tape/under {other.id}"] = footprint(other, "clash", 1_500)
    x, y = (float(exact(value, units)) for value in team.base.centre)
    distances = ", ".join(f"{enemy.id}: {text}" for (_, enemy), text in zip(nearest, words, strict=True))
    return Preview(pieces, LAYERS, frame_of(state, True), legend(state), _fault(state), (x, y), handle, distances)


@post("/editor/file", status_code=200, sync_to_thread=True, include_in_schema=False)
def convert(data: JSONBody[File], lang: FromQuery[Language] = "en") -> Both:
    """Either form of a scenario to both, tidied. Its own profiles are kept, to make more teams from."""
    scenario, own = read_scenario(data.scenario), _own_profiles(data.scenario)
    text = scenario_text(scenario) + (f"\n{tomlkit.dumps(own)}" if own else "")
    return Both(text, scenario_data(scenario) | own)


def _own_profiles(source: str | dict[str, Any]) -> dict[str, Any]:
    if isinstance(source, str):
        table = tidied(parse_table(re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))), ScenarioForm)
    else:
        table = tidied(source, ScenarioForm)
    own = list(table.get("profiles", ()))
    filled = profiles_of(table)
    return {"profiles": {name: filled[name] for name in own}} if own else {}


@get("/editor/terms", sync_to_thread=False, include_in_schema=False)
def terms(lang: FromQuery[Language] = "en") -> Terms:
    found = Terms(names(), {}, [])
    for rule_set in map(rule_set_named, names()):
        found.groups |= {option: say(title) for option, title in rule_set.option_groups.items()}
        found.specials += [
            SpecialRule(one.name, say(one.rule.text), one.needs_a_team) for one in rule_set.special_rules
        ]
    return found


@get("/editor/example", sync_to_thread=True, include_in_schema=False)
def example() -> dict[str, Any]:
    return scenario_data(
        read_scenario((files("afteraction") / "cli" / "examples" / "demo.toml").read_text(encoding="utf-8"))
    )


@get("/profiles", sync_to_thread=True, summary="List the ready-made teams")
def profiles(rules: FromQuery[str] = USUAL, units: FromQuery[Units] = "in") -> dict[str, dict[str, Any]]:
    return rule_set_named(rules).profiles(units)


ROUTES = [preview, convert, terms, example, profiles]
