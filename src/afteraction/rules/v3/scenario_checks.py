"""What each of the 3rd edition's rule sets asks of a scenario, beyond what all rule sets do."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from afteraction.model.errors import InputError, quoted
from afteraction.model.scenario import Scenario
from afteraction.model.teams import MOTIVATION, SKILL, Platoon, Team
from afteraction.rules.shared.scenario_checks import check_openings, check_special_rules, check_weapons
from afteraction.rules.v3.options import CORE_REVISED, FULL_REVISED, GROUPS
from afteraction.rules.v3.special.catalogue import REVISED_SPECIAL_RULES, SPECIAL_RULES

_SPECIALS = {special.name: special for special in REVISED_SPECIAL_RULES}

NOT_ITS_KEYS = (
    "hit_on",
    "assault",
    "counterattack",
    "remount",
    "save",
    "cross",
    "heavy_weapon",
    "dashed",
    "moving_rof",
    "limited",
)
"""Those of the 4th edition."""


class _Part(NamedTuple):
    """Something in a scenario, the option whose rules give it a meaning, and the revision that it came with."""

    place: str
    what: str
    option: str
    revision: int = 1


def check_core(scenario: Scenario) -> None:
    """What the core would silently ignore is refused."""
    _check_ratings(scenario)
    for part in _parts(scenario):
        if part.option not in CORE_REVISED:
            raise InputError(f'{part.place}: {part.what} belongs to v3-full; set rules = "v3-full", or leave it out')
        _check_playable(scenario, part)


def _check_ratings(scenario: Scenario) -> None:
    holders: list[Platoon | Team] = [*scenario.platoons, *scenario.teams]
    for holder in holders:
        if type(holder.skill) is int or type(holder.motivation) is int:
            key, words = ("skill", SKILL) if type(holder.skill) is int else ("motivation", MOTIVATION)
            place = f"{'team' if isinstance(holder, Team) else 'platoon'} {holder.id}, {key}"
            allowed = ", ".join(f"{word} ({score}+)" for word, score in words.items())
            raise InputError(f"{place}: the rules {scenario.rules} have only {allowed}")


def _check_playable(scenario: Scenario, part: _Part) -> None:
    if part.revision > scenario.revision:
        raise InputError(
            f"{part.place}: {part.what} came with revision {part.revision}; raise `revision`, or leave it out"
        )
    cannot_be_ignored = part.option in ("passengers", "bunkers") and part.place != "options"
    if cannot_be_ignored and not getattr(scenario.options, part.option):
        raise InputError(f"{part.place}: {part.what} needs the option `{part.option}`, which is off")


def _parts(scenario: Scenario) -> Iterator[_Part]:
    """All that goes beyond revision 1 of the core."""
    for option in (*GROUPS, "breakthrough_range", *CORE_REVISED, *FULL_REVISED):
        if getattr(scenario.options, option) is not None:
            yield _Part("options", f"`{option}`", option, 2 if option in CORE_REVISED or option in FULL_REVISED else 1)
    for name in scenario.specials:
        yield _Part("specials", f"the house rule {quoted(name)}", "special_rules", 2)
    for platoon in scenario.platoons:
        place = f"platoon {platoon.id}"
        if platoon.at_the_double:
            yield _Part(place, "`at_the_double`", "launch")
        if platoon.lost:
            yield _Part(place, "`lost`", "morale")
        yield from _special_rules(place, platoon.special)
    for team in scenario.teams:
        if not _is_plain(team):
            yield from _parts_of_a_team(team)
    for number, piece in enumerate(scenario.terrain, 1):
        place = f"terrain {number}"
        if piece.openings is not None:
            yield _Part(place, "`openings`", "sight")
        if piece.rough:
            yield _Part(place, f"`{piece.kind}` ground", "bogging", 1 if piece.bogs else 2)
    if scenario.start and scenario.start.phase == "DefensiveFire":
        yield _Part("start", "the phase DefensiveFire", "defensive_fire")


_TEAM_KEYS = {
    "concealed": ("defensive_fire", 1),
    "moved": ("defensive_fire", 1),
    "independent": ("independent_teams", 1),
    "warrior": ("independent_teams", 1),
    "skill": ("mixed_ratings", 2),
    "motivation": ("mixed_ratings", 2),
    "mobility": ("mobility", 2),
    "flamed": ("flame", 2),
    "carried_by": ("passengers", 2),
}
_team_keys = attrgetter(*_TEAM_KEYS, "special", "weapons", "is_bunker")


def _is_plain(team: Team) -> bool:
    """A quick first look, as every log that is opened comes through here."""
    return not any(_team_keys(team))


def _parts_of_a_team(team: Team) -> Iterator[_Part]:
    place = f"team {team.id}"
    if team.is_bunker:
        yield _Part(place, f"the kind {team.kind}", "bunkers", 2)
    for key, (option, revision) in _TEAM_KEYS.items():
        if getattr(team, key):
            yield _Part(place, f"`{key}`", option, revision)
    yield from _special_rules(place, team.special)
    for weapon in team.weapons:
        place = f"team {team.id}, weapon {quoted(weapon.name)}"
        if weapon.range is not None:
            yield _Part(place, "`range`", "defensive_fire")
        if weapon.pinned_rof is not None:
            yield _Part(place, "`pinned_rof`", "defensive_fire")
        if weapon.machine_gun:
            yield _Part(place, "`machine_gun`", "defensive_fire")
        if weapon.arc != "all-round":
            yield _Part(place, "`arc`", "arcs", 2)
        if weapon.flame:
            yield _Part(place, "`flame`", "flame", 2)


def _special_rules(place: str, names: tuple[str, ...]) -> Iterator[_Part]:
    for name in names:
        is_revised = name in _SPECIALS and _SPECIALS[name] not in SPECIAL_RULES
        yield _Part(place, f"the special rule {quoted(name)}", "special_rules", 2 if is_revised else 1)


def check_full(scenario: Scenario) -> None:
    _check_ratings(scenario)
    for part in _parts(scenario):
        _check_playable(scenario, part)
    for name in scenario.specials:
        if name in _SPECIALS:
            raise InputError(f"specials, {name}: a built-in special rule has that name; give the house rule another")
    check_special_rules(scenario, _SPECIALS)
    check_weapons(scenario, _most_dice)
    check_openings(scenario)
    start = scenario.start
    if start and start.phase == "DefensiveFire" and not (scenario.options.defensive_fire and start.round == 1):
        raise InputError("start, phase: DefensiveFire comes only in round 1, with the option defensive_fire")


def _most_dice(team: Team) -> int:
    best = max(max(weapon.rof, weapon.pinned_rof or 0) for weapon in team.weapons)
    return best + len(team.weapons) - 1
