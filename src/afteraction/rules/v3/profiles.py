"""Ready-made teams, and the figures that go without saying. A team is given here as a scenario file would give it."""

import re
import tomllib
from importlib.resources import files
from typing import Any

from afteraction.model.units import RULE_INCH, UNIT, Units
from afteraction.rules.v3.bunkers import TURRET_ARMOUR

Fields = dict[str, Any]
Profiles = dict[str, Fields]

FOR_DEFENSIVE_FIRE = ("range", "pinned_rof", "machine_gun", "flame", "arc")
_THE_WORD_MG = re.compile(r"(?<![A-Za-z])MGs?(?![A-Za-z])", re.IGNORECASE)


def full_profiles(units: Units) -> Profiles:
    return _read("profiles.toml", units)


def revised_full_profiles(units: Units) -> Profiles:
    profiles = full_profiles(units)
    for name, changes in _read("revised_profiles.toml", units).items():
        profiles[name] = profiles.get(name, {}) | changes
    return profiles


def core_profiles(units: Units) -> Profiles:
    return _for_the_core(full_profiles(units))


def revised_core_profiles(units: Units) -> Profiles:
    return _for_the_core(revised_full_profiles(units))


def vehicle_weapons(units: Units) -> dict[str, Fields]:
    """Each has the figures of the ready-made half-track's machine-gun."""
    (figures,) = full_profiles(units)["half-track"]["weapons"]
    weapons = {name: figures | {"name": name} for name in ("Co-ax MG", "Hull MG", "AA MG", "Turret MG", "Vehicle MG")}
    weapons["Hull MG"]["arc"] = "front-180"
    return weapons


def _read(name: str, units: Units) -> Profiles:
    profiles = tomllib.loads((files(__package__) / name).read_text(encoding="utf-8"))
    for profile in profiles.values():
        for weapon in profile.get("weapons", ()):
            weapon["range"] *= RULE_INCH[units] / UNIT[units]
    return profiles


def _for_the_core(profiles: Profiles) -> Profiles:
    for profile in profiles.values():
        profile.pop("special", None)
        for weapon in profile.get("weapons", ()):
            for key in FOR_DEFENSIVE_FIRE:
                weapon.pop(key, None)
    return profiles


def with_usual_figures(team: Fields) -> Fields:
    """From revision 2 of `v3-full`."""
    usual: Fields = {"armour": TURRET_ARMOUR} if team["kind"] == "turret-bunker" else {}
    weapons = [_usual_for(team, weapon) | weapon for weapon in team.get("weapons", ())]
    return usual | team | {"weapons": weapons}


def _usual_for(team: Fields, weapon: Fields) -> Fields:
    if team["kind"] == "gun" and "facing" in team:
        return {"arc": "front-90"}
    if team["kind"] in ("tank", "transport") and _THE_WORD_MG.search(weapon["name"]):
        return {"machine_gun": True}
    return {}
