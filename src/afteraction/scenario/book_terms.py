"""Turn the books' ways of describing a platoon, team or profile into the plain keys that they stand for."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from afteraction.engine.rule_set import RuleSet
from afteraction.model import limits
from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say
from afteraction.model.units import Units
from afteraction.scenario import printed
from afteraction.scenario.arsenal import OF_THE_TEAM, TANK_ASSAULT, read_line
from afteraction.scenario.form import ProfileForm
from afteraction.scenario.typed_values import fold, tidied

Fields = dict[str, Any]
"""The keys and values of a scenario, platoon, team or profile, as the file gives them."""

_OTHER_NAMES = {
    "pioneerrifle": "pioneer",
    "banzaicharge": "banzai",
    "schuerzen": "schurzen",
    "coaxialmg": "coaxmg",
}
_IMPROVISED = re.compile(r"(improvised[ _-]tank[ _-]assault) (\d{1,2})", re.IGNORECASE)
_HAVE_VEHICLE_WEAPONS = ("tank", "transport", "turret-bunker")


def named(name: str, known: Collection[str]) -> str | None:
    """The known name that a book would print in this way, such as `rifle-mg` for `Rifle/MG team`."""
    if name in known:
        return name
    for alike in (fold, _bare):
        wanted = alike(name)
        if wanted and len(found := [one for one in known if alike(one) == wanted]) == 1:
            return found[0]
    return None


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    words = re.findall(r"[^\W_]+", printed.plain(name).casefold())
    if words[-1:] in (["team"], ["teams"]):
        words.pop()
    letters = fold("".join(words))
    return _OTHER_NAMES.get(letters, letters)


def spell_out(fields: Fields, rule_set: RuleSet, units: Units, specials: Collection[str]) -> None:
    """A weapon that is only named stays a name, until `arm` knows the team that carries it."""
    if "rating" in fields:
        try:
            ratings = printed.ratings(fields.pop("rating"))
        except InputError as error:
            raise error.at("rating") from None
        for key, name in ratings.items():
            _agree(fields, key, name, "rating")
    if fields.get("special"):
        _spell_specials(fields, specials)
    if any(isinstance(weapon, str) for weapon in fields.get("weapons", ())):
        _read_weapons(fields, rule_set, units)


def _agree(fields: Fields, key: str, value: object, source: str) -> None:
    if fields.setdefault(key, value) != value:
        raise InputError(
            say(
                "`{source}` makes `{key}` {one}, but it is also given as {other}; keep one of them",
                source=source,
                key=key,
                one=value,
                other=fields[key],
            )
        )


def _give_tank_assault(fields: Fields, figure: object, source: str) -> None:
    _agree(fields, "tank_assault", tidied({"tank_assault": figure}, ProfileForm)["tank_assault"], source)


def _spell_specials(fields: Fields, known: Collection[str]) -> None:
    """If the list held only a Tank Assault, the profile's own list stands."""
    for name in fields.pop("special"):
        if found := named(name, known):
            fields.setdefault("special", []).append(found)
        elif figure := TANK_ASSAULT.fullmatch(printed.plain(name)):
            _give_tank_assault(fields, figure[1], "special")
        elif figure := _IMPROVISED.fullmatch(printed.plain(name)):
            _give_tank_assault(fields, figure[2], "special")
            fields.setdefault("special", []).append(named(figure[1], known) or name)
        else:
            fields.setdefault("special", []).append(name)


def _read_weapons(fields: Fields, rule_set: RuleSet, units: Units) -> None:
    ready = rule_set.vehicle_weapons(units)
    weapons: list[Fields | str] = []
    for weapon in fields["weapons"]:
        if not isinstance(weapon, str):
            weapons.append(weapon)
            continue
        names = [named(part, ready) for part in weapon.split(",")]
        if all(names):
            weapons += filter(None, names)
            continue
        try:
            figures = read_line(weapon, units, two_rofs="moving_rof" not in rule_set.keys_not_played)
        except InputError as error:
            if ready and not re.search(r"\d\W+\d", weapon):
                error = InputError(
                    say("{cause}. A name is enough only for {names}", cause=error, names=", ".join(ready))
                )
            raise error.at(say("weapon {name}", name=quoted(weapon))) from None
        if "tank_assault" in figures:
            _give_tank_assault(fields, figures.pop("tank_assault"), "weapons")
        for key in OF_THE_TEAM:
            if key in figures:
                _agree(fields, key, figures.pop(key), "weapons")
        weapons.append(_playable(figures, rule_set))
    if len(weapons) > limits.WEAPONS:
        raise InputError(say("{count} weapons; the limit is {limit}", count=len(weapons), limit=limits.WEAPONS))
    fields["weapons"] = weapons


def _playable(weapon: Fields, rule_set: RuleSet) -> Fields:
    return {key: value for key, value in weapon.items() if key not in rule_set.unused_figures}


def arm(team: Fields, rule_set: RuleSet, units: Units) -> Fields:
    """The team, with the figures of each weapon that was only named."""
    if not any(isinstance(weapon, str) for weapon in team.get("weapons", ())):
        return team
    ready = rule_set.vehicle_weapons(units)
    weapons = []
    for weapon in team["weapons"]:
        if isinstance(weapon, str):
            if team.get("kind", "tank") not in _HAVE_VEHICLE_WEAPONS:
                raise InputError(
                    say("{name} is a vehicle's weapon, and its kind is {kind}", name=weapon, kind=team["kind"])
                )
            weapon = _playable(ready[weapon], rule_set)
            if "facing" not in team:  # nobody said which way the hull points
                weapon.pop("arc", None)
        weapons.append(weapon)
    return team | {"weapons": weapons}
