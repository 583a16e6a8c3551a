"""Read a scenario file, in TOML or JSON."""

import json
import re
import tomllib
from itertools import pairwise
from typing import Any

from msgspec.structs import asdict, replace

from afteraction.geometry.base import FULL_TURN, GRAIN, Point, place
from afteraction.geometry.measure import foot, length
from afteraction.log.file import StrPath
from afteraction.model import limits
from afteraction.model.errors import InputError, quoted
from afteraction.model.options import Options
from afteraction.model.scenario import Scenario, Start
from afteraction.model.teams import Platoon, Team, Weapon
from afteraction.model.terrain import Terrain
from afteraction.model.units import MILLIMETRE, RULE_INCH, UNIT, Units
from afteraction.rules.registry import names, rule_set_named
from afteraction.scenario.checks import check_overlaps, check_scenario
from afteraction.scenario.expand import expanded
from afteraction.scenario.form import (
    BASES,
    FULL_TEAM_FIELDS,
    OPTION_LENGTHS,
    USUAL_BASES,
    ScenarioForm,
    TeamForm,
    TerrainForm,
    WeaponForm,
)
from afteraction.scenario.text_files import normal, read_text
from afteraction.scenario.typed_values import too_deep

# tomllib takes time and memory by the square of the parts in a dotted key.
_DEEP_KEY = re.compile(
    rf"""(?m)(?:^|[\[{{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{limits.NESTING}}}"""
)
_RECORD = re.compile(r"""(?im)^[ \t]*+(?:\[[ \t]*+)?["']?record\b""")
_MOVES = re.compile(r"""(?im)^[^#\n]*?\bmoves["']?[ \t]*=[ \t]*(?:\"\"\"\n?|'''\n?|["'])""")


def load_scenario(path: StrPath) -> Scenario:
    """Raises `InputError`, naming the file, the place and the cause."""
    try:
        return parse_scenario(read_text(path))
    except InputError as error:
        raise error.in_file(path) from None


def parse_scenario(text: str) -> Scenario:
    """A scenario from the text of a file."""
    if len(text) > limits.FILE_BYTES:
        raise InputError(f"it is larger than {limits.FILE_BYTES:,} bytes, the limit")
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    scenario = resolve_scenario(parse_table(text))
    if (record := _RECORD.search(text)) and (opening := _MOVES.search(text, record.start())):
        scenario = replace(scenario, record_line=text.count("\n", 0, opening.end()) + 1)
    return scenario


def parse_table(text: str) -> object:
    if not text.strip():
        raise InputError("the file is empty")
    is_json = text.lstrip().startswith("{")
    if not is_json and _DEEP_KEY.search(text):
        raise too_deep()
    try:
        return json.loads(text, object_pairs_hook=_without_repeats) if is_json else tomllib.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        raise InputError(f"not valid {'JSON' if is_json else 'TOML'}: {error}{_hint(text, str(error))}") from None


def _hint(text: str, error: str) -> str:
    found = re.search(r"line (\d+)", error)
    line = "".join(text.split("\n")[int(found[1]) - 1 :][:1]).strip() if found else ""
    curly = '; use straight quotes (") for the curly ones' if set(line) & set("“”„‘’«»") else ""
    return f" in {quoted(line, 80)}{curly}" if line else ""


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise InputError(f"the key {quoted(key)} is given twice in one object")
        table[key] = value
    return table


def resolve_scenario(data: object) -> Scenario:
    """A scenario from the structure of a file."""
    scenario = draft_scenario(data)
    check_scenario(scenario)
    check_overlaps(scenario)
    _check_strays(scenario)
    return scenario


def _check_strays(scenario: Scenario) -> None:
    """TOML puts a key under the heading above it, and [meta] takes any key, so these two would be lost unnoticed."""
    if scenario.meta.get("rules") in set(names()) - {scenario.rules}:
        raise InputError("meta, rules: here it would not choose the rules; move it above the first [heading]")
    if "\n" in scenario.meta.get("moves", "") and not scenario.record:
        raise InputError("meta, moves: here they would not be played; put a line with [record] above them")


def draft_scenario(data: object) -> Scenario:
    """Well formed, but not yet checked: an editor must be able to draw bases that overlap."""
    form = expanded(data)
    start = None
    if form.start and form.start.round > 1 and not form.start.assaulting:
        raise InputError("start: after round 1 it could be either side's round, so name its platoons in `assaulting`")
    if form.start:
        start = Start(**{**asdict(form.start), "assaulting": form.start.assaulting or (form.attacker,)})
    return Scenario(
        form.units,
        form.rules,
        _options(form),
        form.attacker,
        tuple(Platoon(**{name: getattr(p, name) for name in Platoon.__struct_fields__}) for p in form.platoons),
        tuple(_team(team, platoon.id, form.units) for platoon in form.platoons for team in platoon.teams),
        tuple(_terrain(piece, number, form.units) for number, piece in enumerate(form.terrain, 1)),
        start,
        form.title,
        form.meta,
        normal(form.record.moves) if form.record else "",
        revision=rule_set_named(form.rules, form.revision).revision,
    )


def _options(form: ScenarioForm) -> Options:
    given = {name: value for name, value in asdict(form.options).items() if value is not None} if form.options else {}
    scales = {"tolerance": MILLIMETRE} | dict.fromkeys(OPTION_LENGTHS, UNIT[form.units])
    scaled = {name: round(value * scales[name]) if name in scales else value for name, value in given.items()}
    return replace(rule_set_named(form.rules, form.revision).preset(RULE_INCH[form.units]), **scaled)


def position(at: tuple[float, float], units: Units) -> Point:
    x, y = round(at[0] * UNIT[units]), round(at[1] * UNIT[units])
    if max(abs(x), abs(y)) > limits.COORDINATE:
        raise InputError(f"it is more than {limits.COORDINATE // 1_000_000} m from the origin, the limit")
    return x, y


def bearing(degrees: float) -> int:
    return round(degrees * 1_000) % FULL_TURN


def _team(form: TeamForm, platoon: str, units: Units) -> Team:
    assert form.kind
    front, depth = BASES[form.base] if isinstance(form.base, str) else form.base or USUAL_BASES[form.kind]
    size, facing = (round(front * MILLIMETRE), round(depth * MILLIMETRE)), bearing(form.facing)
    try:
        base = place(position(form.at, units), size, facing)
    except InputError as error:
        raise error.at(f"platoon {platoon}, team {form.id}, at") from None
    team = Team(
        form.id,
        platoon,
        form.kind,
        size,
        base,
        facing,
        armour=form.armour,
        tank_assault=form.tank_assault,
        weapons=tuple(_weapon(weapon, units) for weapon in form.weapons),
        mortar=form.mortar,
        move=None if form.move is None else round(form.move * UNIT[units]),
        shot_at=form.shot_at,
        **{name: getattr(form, name) for name in FULL_TEAM_FIELDS},
    )
    shot = form.status == "destroyed"
    return replace(team, status=team.remains if shot else form.status, marker=shot)


def _weapon(form: WeaponForm, units: Units) -> Weapon:
    return Weapon(**{**asdict(form), "range": None if form.range is None else round(form.range * UNIT[units])})


def _terrain(form: TerrainForm, number: int, units: Units) -> Terrain:
    try:
        points = tuple(position(point, units) for point in form.points)
        ends = [(position(one, units), position(other, units)) for one, other in form.openings or ()]
    except InputError as error:
        raise error.at(f"terrain {number}, points") from None
    openings = None if form.openings is None else tuple(_onto_outline(pair, points) for pair in ends)
    return Terrain(form.kind, points, round(form.width * UNIT[units]), form.name, openings)


def _onto_outline(ends: tuple[Point, Point], points: tuple[Point, ...]) -> tuple[Point, Point]:
    """An opening measured by tape is put exactly on the side that it is close to."""

    def onto(side: tuple[Point, Point]) -> tuple[int, tuple[Point, Point]]:
        one, other = ((round(x), round(y)) for x, y in (foot(*end, *side) for end in ends))
        return max(length([ends[0], one]), length([ends[1], other])), (one, other)

    off, moved = min(map(onto, pairwise([*points, *points[:1]])), default=(0, ends))
    return moved if GRAIN < off <= 10 * MILLIMETRE else ends
