"""Fill teams in from their profiles, and lay rows out, before anything else reads a scenario."""

from typing import Any

from msgspec import convert

from afteraction.engine.rule_set import RuleSet
from afteraction.geometry.base import sin_cos
from afteraction.model import limits
from afteraction.model.errors import InputError, unknown
from afteraction.model.units import MILLIMETRE, UNIT, Units
from afteraction.rules.registry import USUAL, names, rule_set_named
from afteraction.scenario.form import BASES, USUAL_BASES, ScenarioForm
from afteraction.scenario.typed_values import fold, spelt_as, tidied

Table = dict[str, Any]

ROW_GAP = 6  # millimetres between the bases of a row


def expanded(data: object) -> ScenarioForm:
    """A form in which every team is one team, with all its fields and no profile."""
    table = tidied(data, ScenarioForm)
    rule_set = rule_set_of_table(table)
    table |= {"rules": rule_set.id, "revision": rule_set.revision}
    teams = [team for platoon in table["platoons"] for team in platoon["teams"]]
    if (count := sum(team.get("count", 1) for team in teams)) > limits.TEAMS:
        raise InputError(f"{count} teams; the limit is {limits.TEAMS}")
    wanted = "profiles" in table or any("profile" in holder for holder in table["platoons"] + teams)
    profiles = profiles_of(table) if wanted else {}
    for platoon in table["platoons"]:
        # Its name is checked even if no team comes to use it.
        _filled({}, platoon.get("profile"), profiles, f"platoon {platoon['id']}")
        rows = [_row(team, platoon, profiles, table["units"]) for team in platoon["teams"]]
        platoon["teams"] = [team for row in rows for team in row]
        for holder in (platoon, *platoon["teams"]):
            holder["special"] = [spelt_as(name, rule_set.special_named) for name in holder.get("special", ())]
    return convert(table, ScenarioForm)


def rule_set_of_table(table: Table) -> RuleSet:
    try:
        return rule_set_named(spelt_as(table.get("rules", USUAL), names()), table.get("revision"))
    except InputError as error:
        raise error.at("rules") from None


def profiles_of(table: Table) -> dict[str, Table]:
    """A scenario's own may build on a ready-made one, or on one of its own above it."""
    profiles = rule_set_of_table(table).profiles(table["units"])
    own = table.pop("profiles", {})
    if len(own) > limits.TEAMS:
        raise InputError(f"profiles: there are {len(own):,}, and the limit is {limits.TEAMS}")
    if len(set(map(fold, own))) < len(own):
        raise InputError("profiles: two names differ only in case, spaces or hyphens")
    for name, profile in own.items():
        filled = _filled(profile, profile.get("profile"), profiles, f"profiles, {name}")
        profiles = {other: fields for other, fields in profiles.items() if fold(other) != fold(name)} | {name: filled}
    return profiles


def _filled(fields: Table, name: str | None, profiles: dict[str, Table], place: str) -> Table:
    base = next((profile for known, profile in profiles.items() if fold(known) == fold(name)), None) if name else {}
    if base is None:
        raise unknown("profile", name, profiles).at(place)
    return {key: value for key, value in (base | fields).items() if key != "profile"}


def _row(given: Table, platoon: Table, profiles: dict[str, Table], units: Units) -> list[Table]:
    place = f"platoon {platoon['id']}, team {given['id']}"
    # A platoon's profile is for its ordinary teams: those that say nothing of what they are.
    team = _filled(
        given, given.get("profile") or (None if "kind" in given else platoon.get("profile")), profiles, place
    )
    if "kind" not in team:
        raise InputError(f"{place}: `kind` is missing; give that or a `profile`")
    count, step = team.pop("count", None), team.pop("step", None)
    if count is None:
        if step:
            raise InputError(f"{place}: `step` lays out a row, so it needs a `count`")
        return [team]
    dx, dy = step or _abreast(team, units)
    x, y = team["at"]
    row = [team | {"id": f"{team['id']}{n + 1}", "at": [x + n * dx, y + n * dy]} for n in range(count)]
    if len(row[-1]["id"]) > limits.NAME or max(map(abs, row[-1]["at"])) > 10_000:
        raise InputError(f"{place}: the last of the row would have too long an id, or be too far away")
    return row


def _abreast(team: Table, units: Units) -> tuple[float, float]:
    """Side by side, running towards +x; or towards +y, for a row that faces along x."""
    base = team.get("base") or USUAL_BASES[team["kind"]]
    pitch = ((BASES[base] if isinstance(base, str) else base)[0] + ROW_GAP) * MILLIMETRE / UNIT[units]  # type: ignore[index]
    sin, cos = sin_cos(round(team.get("facing", 0) * 1_000))
    scale = pitch / sin_cos(0)[1]
    dx, dy = round(cos * scale, 6), round(-sin * scale, 6)
    return (dx, dy) if (dx, dy) > (0, 0) else (-dx, -dy)
