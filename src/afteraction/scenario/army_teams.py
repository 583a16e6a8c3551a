"""Put the figures from a scenario's army files in place of their names, so that nothing later needs those files."""

import os
from pathlib import Path

from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.rules.registry import FOR_ARMIES
from afteraction.scenario.armies.files import load_files
from afteraction.scenario.armies.muster import Muster
from afteraction.scenario.armies.profiles import Army
from afteraction.scenario.armies.reader import read_army
from afteraction.scenario.book_terms import Fields
from afteraction.scenario.expand import place_of, rule_set_in, within
from afteraction.scenario.form import ScenarioForm
from afteraction.scenario.typed_values import tidied


def with_army_teams(data: Fields, folder: Path) -> Fields:
    """The same scenario with no `armies`, whose paths start from `folder`."""
    scenario: Fields = tidied(data, ScenarioForm)
    rule_set = rule_set_in(scenario)
    paths = scenario.pop("armies", [])
    with within("armies"):
        if paths and "hit_on" in rule_set.keys_not_played:
            raise InputError(
                say('army files hold 4th edition teams, so they need `rules = "{rules}"`', rules=FOR_ARMIES)
            )
        muster = Muster(_army(paths, folder), rule_set.profiles(scenario["units"]), scenario["units"])
    for name, profile in scenario.get("profiles", {}).items():
        with within(f"profiles, {name}"):
            muster.fill(_as_typed(profile))
        muster.own.append(name)
    for platoon in scenario["platoons"]:
        _fill_platoon(platoon, muster)
    return scenario


def _army(paths: list[str], folder: Path) -> Army:
    # A scenario that was written on Windows should open anywhere.
    files = [folder / path.replace("\\", "/") for path in paths]
    for file in files:
        # Reading a pipe or a terminal could wait for ever.
        if os.path.exists(file) and not file.is_file():  # noqa: PTH110 - Path.exists raises for a name that is too long
            raise InputError(say("it is not an ordinary file")).at(str(file))
    return read_army(load_files(files))


def _as_typed(holder: Fields) -> Fields:
    """Tidying made None of a dash, which overrides a profile; and the scenario will be tidied again."""
    holder |= {key: "-" for key, value in holder.items() if value is None}
    return holder


def _fill_platoon(platoon: Fields, muster: Muster) -> None:
    unit = platoon.pop("unit", None)
    with within(say("platoon {name}", name=platoon["id"])):
        muster.check_unit(unit)
        is_from_an_army = "profile" in platoon and muster.find(platoon["profile"], None, unit)
    usual = platoon.pop("profile") if is_from_an_army else None
    for team in platoon["teams"]:
        if usual and "kind" not in team:
            team.setdefault("profile", usual)
        with within(place_of(platoon, team)):
            muster.fill(_as_typed(team), unit)
