"""Reading an edition's ready-made teams. A team is given here as a scenario file would give it."""

import re
import tomllib
from importlib.resources import files
from typing import Any

from afteraction.model.units import RULE_INCH, UNIT, Units

Fields = dict[str, Any]
Profiles = dict[str, Fields]

_THE_WORD_MG = re.compile(r"(?<![A-Za-z])MGs?(?![A-Za-z])", re.IGNORECASE)


def read_profiles(package: str, name: str, units: Units) -> Profiles:
    """The file has inches, and the profiles have the game's units."""
    profiles = tomllib.loads((files(package) / name).read_text(encoding="utf-8"))
    inch = RULE_INCH[units] / UNIT[units]
    for profile in profiles.values():
        if "move" in profile:
            profile["move"] *= inch
        for weapon in profile.get("weapons", ()):
            weapon["range"] *= inch
    return profiles


def is_named_as_a_machine_gun(team: Fields, weapon: Fields) -> bool:
    return team["kind"] in ("tank", "transport") and bool(_THE_WORD_MG.search(weapon["name"]))
