"""Write a scenario file that reads back to the same micrometre."""

import re
from typing import Any

import msgspec
from msgspec.structs import asdict

from afteraction.model.effects import HouseRule
from afteraction.model.language import printable
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Platoon, Team
from afteraction.model.terrain import Terrain
from afteraction.model.units import MILLIMETRE, Units, exact
from afteraction.rules.registry import rule_set_of
from afteraction.scenario import form as f

_UNSAFE = re.compile(r'[\\\x00-\x08\x0b-\x1f\x7f]|"(?="|\Z)')
_ESCAPES = {"\\": "\\\\", '"': '\\"'}


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    """The structure of the file."""
    form = f.ScenarioForm(
        title=scenario.title,
        units=scenario.units,
        rules=scenario.rules,
        revision=scenario.revision,
        attacker=scenario.attacker,
        laid_out=scenario.laid_out,
        options=_unusual_options(scenario),
        meta=scenario.meta,
        specials={name: _house_rule(rule, scenario.units) for name, rule in scenario.specials.items()},
        start=f.StartForm(**asdict(scenario.start)) if scenario.start else None,
        platoons=tuple(_platoon(platoon, scenario) for platoon in scenario.platoons),
        terrain=tuple(_terrain(piece, scenario.units) for piece in scenario.terrain),
        record=f.RecordForm(scenario.record) if scenario.record else None,
    )
    data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(form))
    for platoon in data["platoons"]:
        platoon["teams"] = [_chief_keys_first(team) for team in platoon["teams"]]
    data["platoons"] = [_chief_keys_first(platoon) for platoon in data["platoons"]]
    return data


def _chief_keys_first(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: fields[key] for key in ("id", "name", "side", "kind", "at", "carried_by") if key in fields} | fields


def _unusual_options(scenario: Scenario) -> f.OptionsForm | None:
    usual = asdict(rule_set_of(scenario).preset(scenario.inch))
    options = {name: value for name, value in asdict(scenario.options).items() if value != usual[name]}
    for name, value in options.items():
        if name == "tolerance":
            options[name] = _plain(value / MILLIMETRE)
        elif name in f.OPTION_LENGTHS:
            options[name] = _length(value, scenario.units)
    return f.OptionsForm(**options) if options else None


def scenario_text(scenario: Scenario) -> str:
    """TOML, with one team to a line."""
    import tomlkit

    def inline(value: Any) -> Any:
        if not isinstance(value, dict | list):
            return value
        if isinstance(value, list):
            array = tomlkit.array()
            array.extend(map(inline, value))
            return array
        table = tomlkit.inline_table()
        table.update({key: inline(item) for key, item in value.items()})
        return table

    data = scenario_data(scenario)
    for platoon in data["platoons"]:
        platoon["teams"] = inline(platoon["teams"]).multiline(True)
    data.pop("record", None)
    # tomlkit writes the escape character as TOML 1.1 does, which tomllib cannot read.
    text = "\\\\".join(part.replace("\\e", "\\u001b") for part in tomlkit.dumps(data).split("\\\\"))
    if scenario.record:
        # Its multi-line strings lose a carriage return, so the record is escaped here.
        moves = _UNSAFE.sub(_escaped, scenario.record)
        text += f'\n[record]\nmoves = """\n{moves}"""\n'
    return "".join(map(_harmless, text))


def _escaped(found: re.Match[str]) -> str:
    char = found[0]
    return _ESCAPES.get(char, f"\\u{ord(char):04x}")


def _harmless(char: str) -> str:
    """TOML lets a string hold codes that a terminal would obey. Escaped, they read back the same."""
    if char.isascii() or printable(char) == char:
        return char
    return f"\\u{ord(char):04x}" if char <= "\uffff" else f"\\U{ord(char):08x}"


def _plain(number: float) -> float:
    return int(number) if number == int(number) else number


def _length(micrometres: int, units: Units) -> float:
    return _plain(float(exact(micrometres, units)))


def _at(point: tuple[int, int], units: Units) -> tuple[float, float]:
    return _length(point[0], units), _length(point[1], units)


def _platoon(platoon: Platoon, scenario: Scenario) -> f.PlatoonForm:
    teams = tuple(_team(team, scenario) for team in scenario.teams if team.platoon == platoon.id)
    return f.PlatoonForm(**asdict(platoon), teams=teams)


def _weapons(team: Team, scenario: Scenario) -> tuple[f.WeaponForm, ...]:
    """An ordinary figure is spelt out only where loading the file would otherwise fill in another."""
    bare: dict[str, Any] = {"kind": team.kind, "weapons": [{"name": weapon.name} for weapon in team.weapons]}
    if team.facing:
        bare["facing"] = team.facing
    forms = []
    for weapon, usual in zip(team.weapons, rule_set_of(scenario).with_usual_figures(bare)["weapons"], strict=True):
        fields = msgspec.to_builtins(weapon) | {key: getattr(weapon, key) for key in usual}
        if weapon.range:
            fields["range"] = _length(weapon.range, scenario.units)
        forms.append(f.WeaponForm(**fields))
    return tuple(forms)


def _house_rule(rule: HouseRule, units: Units) -> f.HouseRuleForm:
    fields = asdict(rule)
    if rule.charge:
        fields["charge"] = _length(rule.charge, units)
    return f.HouseRuleForm(**fields)


def _team(team: Team, scenario: Scenario) -> f.TeamForm:
    units = scenario.units
    size = _plain(team.size[0] / MILLIMETRE), _plain(team.size[1] / MILLIMETRE)
    named = next((name for name, known in f.BASES.items() if known == size), None)
    return f.TeamForm(
        id=team.id,
        kind=team.kind,
        at=None if team.carried_by else _at(team.base.centre, units),
        facing=_plain(team.facing / 1_000) or None,
        base=None if size == f.USUAL_BASES[team.kind] else named or size,
        status="destroyed" if team.marker else team.status,
        armour=team.armour,
        tank_assault=team.tank_assault,
        weapons=_weapons(team, scenario),
        mortar=team.mortar,
        move=None if team.move is None else _length(team.move, units),
        shot_at=team.shot_at,
        concealed=team.concealed,
        moved=team.moved,
        independent=team.independent,
        warrior=team.warrior,
        special=team.special,
        name=team.name,
        skill=team.skill,
        motivation=team.motivation,
        mobility=team.mobility,
        flamed=team.flamed,
        carried_by=team.carried_by,
        slits=team.slits,
        hit_on=team.hit_on,
        assault=team.assault,
        remount=team.remount,
        save=team.save,
        cross=team.cross,
        heavy_weapon=team.heavy_weapon,
        dashed=team.dashed,
    )


def _terrain(piece: Terrain, units: Units) -> f.TerrainForm:
    openings = None
    if piece.openings is not None:
        openings = tuple((_at(one, units), _at(other, units)) for one, other in piece.openings)
    points = tuple(_at(point, units) for point in piece.points)
    return f.TerrainForm(piece.kind, points, _length(piece.width, units), piece.name, openings)
