"""Ready-made teams, so that nobody types statistics twice. Each is given as a scenario file would give a team."""

import tomllib
from importlib.resources import files
from typing import Any

from afteraction.model.units import RULE_INCH, UNIT, Units

Profiles = dict[str, dict[str, Any]]

_FOR_DEFENSIVE_FIRE = ("range", "pinned_rof", "machine_gun")


def full_profiles(units: Units) -> Profiles:
    profiles = tomllib.loads((files(__package__) / "profiles.toml").read_text(encoding="utf-8"))
    for weapon in _weapons(profiles):
        weapon["range"] *= RULE_INCH[units] / UNIT[units]
    return profiles


def core_profiles(units: Units) -> Profiles:
    profiles = full_profiles(units)
    for weapon in _weapons(profiles):
        for key in _FOR_DEFENSIVE_FIRE:
            weapon.pop(key, None)
    return profiles


def _weapons(profiles: Profiles) -> list[dict[str, Any]]:
    return [weapon for profile in profiles.values() for weapon in profile.get("weapons", ())]
