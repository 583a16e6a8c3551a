"""Army files as an editor needs them: by unit, with each team in words and as a scenario would spell it out."""

from typing import Any, get_args

from msgspec import Struct

from afteraction.api.army import ArmyFiles
from afteraction.model.units import Units
from afteraction.rules.registry import FOR_ARMIES
from afteraction.scenario.armies.muster import fields_of
from afteraction.scenario.armies.profiles import ArmyProfile, Skipped
from afteraction.scenario.armies.reader import read_army
from afteraction.text.army import described


class ArmyTeam(Struct):
    """`count` is how many a roster has. `fields` holds its keys for each choice of a scenario's `units`."""

    name: str
    count: int | None
    lines: list[str]
    fields: dict[Units, dict[str, Any]]


class ArmyUnit(Struct):
    name: str
    teams: list[ArmyTeam]


class ArmyUnits(Struct):
    """`rules` is the rule set that plays these teams."""

    rules: str
    units: list[ArmyUnit]
    skipped: list[Skipped]


def army_units(query: ArmyFiles) -> ArmyUnits:
    army = read_army(query.files)
    units = [ArmyUnit(unit[0].unit or unit[0].name, list(map(_team, unit))) for unit in army.units]
    return ArmyUnits(FOR_ARMIES, units, army.skipped)


def _team(profile: ArmyProfile) -> ArmyTeam:
    count = None if profile.count is None else profile.count - profile.in_variants
    fields = {units: fields_of(profile, units) for units in get_args(Units)}
    return ArmyTeam(profile.name, count, described(profile), fields)
