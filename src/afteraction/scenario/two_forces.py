"""A scenario from a line of text for each side, such as `7 Confident Veteran Rifle/MG, 2 Bazooka`."""

import re
from typing import NamedTuple

from afteraction.engine.rule_set import RuleSet
from afteraction.model import limits
from afteraction.model.errors import BeyondRuleSet, InputError, quoted, unknown
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.model.teams import MOTIVATION, SKILL
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL, names, rule_set_named
from afteraction.scenario import printed
from afteraction.scenario.arsenal import TANK_ASSAULT
from afteraction.scenario.book_terms import Fields, named
from afteraction.scenario.load import resolve_scenario
from afteraction.scenario.text_files import normal
from afteraction.scenario.typed_values import spelt_as

USUAL_RATING = {"motivation": "confident", "skill": "trained"}
USUAL_HIT_ON = printed.SCORES["hit_on"]["careful"]

_BETWEEN_GROUPS = re.compile(r"(?:[,;\n&]|(?<!\d)\+| and | и )(?![^()]*\))", re.IGNORECASE)
_COUNT = re.compile(r"(\d{1,9})(?: ?[x×х*](?![^\W\d])|[x×х*])?", re.IGNORECASE)
_COUNT_AFTER = re.compile(r" [x×х*] ?(\d{1,9})$", re.IGNORECASE)
_HIT_ON = re.compile(r"\b(?:is )?hit[ _]on:? ?([1-6])\b\+?", re.IGNORECASE)
_BRACKETS = re.compile(r"\(([^()]*)\)")


class Group(NamedTuple):
    """Teams that are alike."""

    number: int
    profile: str
    ratings: dict[str, str | int]
    special: list[str]


class Force(NamedTuple):
    """One side's platoon. `assumed` are those of its ratings that nobody gave."""

    groups: list[Group]
    ratings: dict[str, str | int]
    special: list[str]
    pinned: bool
    assumed: list[str]


class Encounter(NamedTuple):
    """`forces` is by side, and is the text as it was understood."""

    scenario: Scenario
    forces: dict[str, Force]


def encounter(attacker: str, defender: str, gap: str | float | None, rules: str) -> Encounter:
    """The game is in centimetres if the gap is given in those alone."""
    try:
        rule_set = rule_set_named(spelt_as(rules, names()))
    except InputError as error:
        raise error.at("rules") from None
    units: Units = "cm" if re.fullmatch(r"[\d.,\s]+(?:cm|см)\s*", str(gap), re.IGNORECASE) else "in"
    forces = {}
    for side, text in (("attacker", attacker), ("defender", defender)):
        try:
            forces[side] = _force(text, rule_set)
        except InputError as error:
            raise error.at(side) from None
    platoons = [_platoon(side, force, rule_set) for side, force in forces.items()]
    data = {"units": units, "rules": rule_set.id, "attacker": "attacker", "gap": gap, "platoons": platoons}
    try:
        # With a revision named, no message advises adding one to a file.
        return Encounter(resolve_scenario(data | {"revision": rule_set.revision}), forces)
    except BeyondRuleSet as error:
        raise InputError(error.plainly) from None


def quick_scenario(attacker: str, defender: str, *, gap: str | float | None = None, rules: str = USUAL) -> Scenario:
    """Two platoons, each described in a line of text, that face each other in ranks."""
    return encounter(attacker, defender, gap, rules).scenario


def _force(text: str, rule_set: RuleSet) -> Force:
    """The first ratings that are given are the platoon's. Teams that are given others keep their own."""
    if len(text) > limits.TEXT:
        raise InputError(
            say("it has {count:,} characters, and the limit is {limit:,}", count=len(text), limit=limits.TEXT)
        )
    groups = []
    special = []
    ratings: dict[str, str | int] = {}
    pinned = False
    for part in filter(None, map(printed.plain, _BETWEEN_GROUPS.split(normal(text)))):
        rest, pins = re.subn(r"(?i)\(pinned(?:[ -]down)?\)|\bpinned(?:[ -]down)?\b", "", part)
        pinned |= bool(pins)
        try:
            own, rest = _take_ratings(rest)
            if group := _group(rest, own, rule_set):
                groups.append(group)
            elif rest:
                special.append(_special(rest))
            elif any(ratings.get(key, name) != name for key, name in own.items()):
                raise InputError(say("the platoon already has a rating; put another beside the teams that have it"))
        except InputError as error:
            raise error.at(quoted(part)) from None
        ratings = own | ratings
    if not groups:
        raise InputError(say("name its teams, such as: {example}", example="7 Confident Veteran Rifle/MG, 2 Bazooka"))
    usual: dict[str, str | int] = {**USUAL_RATING}
    if "hit_on" not in rule_set.keys_not_played:
        usual["hit_on"] = USUAL_HIT_ON
    return Force(groups, usual | ratings, special, pinned, [key for key in usual if key not in ratings])


def _take_ratings(text: str) -> tuple[dict[str, str | int], str]:
    """And the text that is left."""
    words: list[str] = []
    for found in re.finditer(r"[^\W\d]+", text):
        if printed.rating_word(found[0]) or found[0] in printed.INITIALS:
            words += printed.INITIALS.get(found[0], [found[0]])
            text = re.sub(rf"{found[0]}\b[/-]?", " ", text, count=1)
    ratings = printed.ratings(" ".join(words)) if words else {}
    for score in map(int, _HIT_ON.findall(text)):
        if ratings.setdefault("hit_on", score) != score:
            facts = {"key": "hit_on", "one": ratings["hit_on"], "other": score}
            raise InputError(say("it gives `{key}` twice: {one} and {other}", **facts))
    return ratings, " ".join(_HIT_ON.sub(" ", text).split())


def _group(text: str, ratings: dict[str, str | int], rule_set: RuleSet) -> Group | None:
    """None if the text is empty, or names a special rule."""
    notes = ",".join(_BRACKETS.findall(text)).split(",")
    name = _BRACKETS.sub("", text).strip()
    count = _COUNT.match(name) or _COUNT_AFTER.search(name)
    name = name.replace(count[0], "", 1).strip() if count else name
    profiles = rule_set.profiles("in")
    profile = named(name, profiles) or named(name.removesuffix("s"), profiles)
    if not profile and not count and (not text or _is_special(text)):
        return None
    if not profile:
        word, _, rest = name.partition(" ")
        if named(rest, profiles):
            raise unknown("rating", word, [*MOTIVATION, *SKILL])
        raise unknown("profile", name, profiles)
    number = int(count[1]) if count else 1
    if not 1 <= number <= limits.TEAMS:
        raise InputError(say("expected from 1 to {most} teams", most=limits.TEAMS))
    return Group(number, profile, ratings, [_special(note.strip()) for note in notes if note.strip()])


def _special_rules() -> list[str]:
    """Those of every rule set, so that one which lacks a rule can say so."""
    known: list[str] = []
    for name in names():
        known += rule_set_named(name).special_named
    return list(dict.fromkeys(known))


def _is_special(text: str) -> bool:
    return bool(named(text, _special_rules()) or TANK_ASSAULT.search(text))


def _special(text: str) -> str:
    if not _is_special(text):
        raise unknown("special rule", text, [*_special_rules(), "Tank Assault 4"])
    return named(text, _special_rules()) or text


def _platoon(side: str, force: Force, rule_set: RuleSet) -> Fields:
    profiles = rule_set.profiles("in")
    teams: list[Fields] = []
    for group in force.groups:
        team: Fields = {"profile": group.profile}
        team |= {key: name for key, name in group.ratings.items() if name != force.ratings[key]}
        if group.special:
            team["special"] = [*profiles[group.profile].get("special", ()), *group.special]
        for _ in range(min(group.number, limits.TEAMS + 1 - len(teams))):
            teams.append({"id": f"{side[0]}{len(teams) + 1}"} | team)
    if len(teams) > limits.TEAMS:
        raise InputError(say("expected from 1 to {most} teams", most=limits.TEAMS)).at(side)
    return {"id": side, "side": side, "pinned": force.pinned, "special": force.special, "teams": teams} | force.ratings
