"""Ready-made teams, so that nobody types statistics twice."""

import tomllib
from importlib.resources import files
from typing import Any

from afteraction.model.options import RuleSet
from afteraction.model.units import RULE_INCH, UNIT, Units

_FULL_ONLY = ("range", "pinned_rof", "machine_gun")


def ready_made(rules: RuleSet, units: Units) -> dict[str, dict[str, Any]]:
    """Each profile as the fields of a team in a scenario file."""
    profiles = tomllib.loads((files("afteraction.scenario") / "profiles.toml").read_text(encoding="utf-8"))
    for weapon in (weapon for profile in profiles.values() for weapon in profile.get("weapons", ())):
        weapon["range"] *= RULE_INCH[units] / UNIT[units]
        for field in _FULL_ONLY if rules == "v3-core" else ():
            weapon.pop(field, None)
    return profiles
