"""Fill teams in from their profiles, and lay rows out, before anything else reads a scenario."""

from typing import Any

from msgspec import convert

from afteraction.engine.rule_set import RuleSet
from afteraction.geometry.base import sin_cos
from afteraction.model import limits
from afteraction.model.errors import InputError, unknown
from afteraction.model.units import MILLIMETRE, UNIT, Units
from afteraction.rules.registry import USUAL, names, rule_set_named
from afteraction.scenario.form import BASES, MOST_COORDINATE, USUAL_BASES, ScenarioForm
from afteraction.scenario.typed_values import fold, spelt_as, tidied

Fields = dict[str, Any]
"""The keys and values of a scenario, platoon, team or profile, as the file gives them."""

ROW_GAP = 6  # millimetres between the bases of a row


def expanded(data: object) -> ScenarioForm:
    """A form in which every team is one team, with all its fields and no profile."""
    scenario = tidied(data, ScenarioForm)
    rule_set = _rule_set(scenario)
    scenario |= {"rules": rule_set.id, "revision": rule_set.revision}
    teams = []
    for platoon in scenario["platoons"]:
        teams += platoon["teams"]
    if (count := sum(team.get("count", 1) for team in teams)) > limits.TEAMS:
        raise InputError(f"{count} teams; the limit is {limits.TEAMS}")
    uses_profiles = "profiles" in scenario or any("profile" in holder for holder in scenario["platoons"] + teams)
    profiles = profiles_of(scenario) if uses_profiles else {}
    for platoon in scenario["platoons"]:
        _expand_platoon(platoon, profiles, scenario["units"], rule_set)
    _spell_specials(scenario, rule_set)
    _seat_passengers([team for platoon in scenario["platoons"] for team in platoon["teams"]])
    return convert(scenario, ScenarioForm)


def _expand_platoon(platoon: Fields, profiles: dict[str, Fields], units: Units, rule_set: RuleSet) -> None:
    # Its profile's name is checked even if no team comes to use it.
    _profile_named(platoon.get("profile"), profiles, f"platoon {platoon['id']}")
    teams = []
    for given in platoon["teams"]:
        teams += _row(given, platoon, profiles, units)
    platoon["teams"] = [rule_set.with_usual_figures(team) for team in teams]


def _spell_specials(scenario: Fields, rule_set: RuleSet) -> None:
    house = {spelt_as(name, rule_set.special_named): rule for name, rule in scenario.get("specials", {}).items()}
    if len(set(map(fold, house))) < len(house):
        raise InputError("specials: two names differ only in case, spaces or hyphens")
    scenario["specials"] = house
    for platoon in scenario["platoons"]:
        for holder in (platoon, *platoon["teams"]):
            holder["special"] = [
                spelt_as(name, [*house, *rule_set.special_named]) for name in holder.get("special", ())
            ]


def _seat_passengers(teams: list[Fields]) -> None:
    """A passenger is wherever its vehicle is. If it has no proper vehicle, the scenario's checks say so."""
    places = {team["id"]: team["at"] for team in teams if "at" in team}
    for team in teams:
        if "carried_by" in team:
            team["at"] = places.get(team["carried_by"], [0, 0])


def _rule_set(scenario: Fields) -> RuleSet:
    try:
        return rule_set_named(spelt_as(scenario.get("rules", USUAL), names()), scenario.get("revision"))
    except InputError as error:
        raise error.at("rules") from None


def profiles_of(scenario: Fields) -> dict[str, Fields]:
    """A scenario's own may build on a ready-made one, or on one of its own above it."""
    profiles = _rule_set(scenario).profiles(scenario["units"])
    own = scenario.pop("profiles", {})
    if len(own) > limits.TEAMS:
        raise InputError(f"profiles: there are {len(own):,}, and the limit is {limits.TEAMS}")
    if len(set(map(fold, own))) < len(own):
        raise InputError("profiles: two names differ only in case, spaces or hyphens")
    for name, profile in own.items():
        filled = _filled(profile, profile.get("profile"), profiles, f"profiles, {name}")
        profiles = {other: fields for other, fields in profiles.items() if fold(other) != fold(name)}
        profiles[name] = filled
    return profiles


def _profile_named(name: str | None, profiles: dict[str, Fields], place: str) -> Fields:
    if not name:
        return {}
    for known, profile in profiles.items():
        if fold(known) == fold(name):
            return profile
    raise unknown("profile", name, profiles).at(place)


def _filled(fields: Fields, profile_name: str | None, profiles: dict[str, Fields], place: str) -> Fields:
    filled = _profile_named(profile_name, profiles, place) | fields
    filled.pop("profile", None)
    return filled


def _row(given: Fields, platoon: Fields, profiles: dict[str, Fields], units: Units) -> list[Fields]:
    place = f"platoon {platoon['id']}, team {given['id']}"
    profile_name = given.get("profile")
    if not profile_name and "kind" not in given:
        # A platoon's profile is for its ordinary teams: those that say nothing of what they are.
        profile_name = platoon.get("profile")
    team = _filled(given, profile_name, profiles, place)
    if "kind" not in team:
        raise InputError(f"{place}: `kind` is missing; give that or a `profile`")
    count = team.pop("count", None)
    step = team.pop("step", None)
    if "carried_by" in team:
        if "at" in team or step:
            raise InputError(f"{place}: a passenger is wherever its vehicle is, so it has no `at` or `step`")
        return [team] if count is None else [_numbered(team, n + 1) for n in range(count)]
    if "at" not in team:
        raise InputError(f"{place}: `at` is missing")
    if count is None:
        if step:
            raise InputError(f"{place}: `step` lays out a row, so it needs a `count`")
        return [team]
    dx, dy = step or _abreast(team, units)
    x, y = team["at"]
    row = [_numbered(team, n + 1) | {"at": [x + n * dx, y + n * dy]} for n in range(count)]
    if len(row[-1]["id"]) > limits.NAME or max(map(abs, row[-1]["at"])) > MOST_COORDINATE:
        raise InputError(f"{place}: the last of the row would have too long an id, or be too far away")
    return row


def _numbered(team: Fields, number: int) -> Fields:
    numbered = team | {"id": f"{team['id']}{number}"}
    if name := team.get("name", "").strip():
        numbered["name"] = f"{name[: limits.TEXT - 4]} {number}"
    return numbered


def _abreast(team: Fields, units: Units) -> tuple[float, float]:
    """Side by side, running towards +x; or towards +y, for a row that faces along x."""
    base = team.get("base") or USUAL_BASES[team["kind"]]
    front, _ = BASES[base] if isinstance(base, str) else base  # type: ignore[index]
    pitch = (front + ROW_GAP) * MILLIMETRE / UNIT[units]
    sin, cos = sin_cos(round(team.get("facing", 0) * 1_000))
    scale = pitch / sin_cos(0)[1]
    dx = round(cos * scale, 6)
    dy = round(-sin * scale, 6)
    return (dx, dy) if (dx, dy) > (0, 0) else (-dx, -dy)
