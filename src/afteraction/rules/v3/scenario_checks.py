"""What each of the 3rd edition's rule sets asks of a scenario, beyond what all rule sets do."""

from collections.abc import Iterator
from typing import NamedTuple

from afteraction.model.errors import BeyondRuleSet, InputError, quoted
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.model.teams import BUNKERS, MOTIVATION, SKILL, Platoon, Team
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
    teams = [team for team in scenario.teams if _may_have_parts(team)]
    for part in _parts(scenario, _OPTIONS + _REVISED_OPTIONS, teams):
        if part.option not in CORE_REVISED:
            raise _beyond_the_core(part)
        _check_playable(scenario, part)


def _beyond_the_core(part: _Part) -> BeyondRuleSet:
    facts = {"place": part.place, "what": part.what}
    error = BeyondRuleSet(say('{place}: {what} belongs to v3-full; set rules = "v3-full", or leave it out', **facts))
    error.plainly = say("{place}: {what} belongs to v3-full; choose those rules, or leave it out", **facts)
    return error


def _check_ratings(scenario: Scenario) -> None:
    holders: list[Platoon | Team] = [*scenario.platoons, *scenario.teams]
    for holder in holders:
        if type(holder.skill) is int or type(holder.motivation) is int:
            key, words = ("skill", SKILL) if type(holder.skill) is int else ("motivation", MOTIVATION)
            if isinstance(holder, Team):
                place = say("team {name}", name=holder.id)
            else:
                place = say("platoon {name}", name=holder.id)
            allowed = ", ".join(f"{word} ({score}+)" for word, score in words.items())
            raise InputError(
                say(
                    "{place}, {key}: the rules {rules} have only {allowed}",
                    place=place,
                    key=key,
                    rules=scenario.rules,
                    allowed=allowed,
                )
            )


def _check_playable(scenario: Scenario, part: _Part) -> None:
    if part.revision > scenario.revision:
        raise InputError(
            say(
                "{place}: {what} came with revision {revision}; raise `revision`, or leave it out",
                place=part.place,
                what=part.what,
                revision=part.revision,
            )
        )
    cannot_be_ignored = part.option in ("passengers", "bunkers") and part.place != "options"
    if cannot_be_ignored and not getattr(scenario.options, part.option):
        raise InputError(
            say(
                "{place}: {what} needs the option `{option}`, which is off",
                place=part.place,
                what=part.what,
                option=part.option,
            )
        )


_OPTIONS = [_Part("options", f"`{option}`", option) for option in (*GROUPS, "breakthrough_range")]
_REVISED_OPTIONS = [_Part("options", f"`{option}`", option, 2) for option in (*CORE_REVISED, *FULL_REVISED)]


def _parts(scenario: Scenario, options: list[_Part], teams: list[Team]) -> Iterator[_Part]:
    """What goes beyond revision 1 of the core. Every log comes through here, so the callers rule out what they can."""
    for part in options:
        if getattr(scenario.options, part.option) is not None:
            yield part
    for name in scenario.specials:
        yield _Part("specials", say("the house rule {name}", name=quoted(name)), "special_rules", 2)
    for platoon in scenario.platoons:
        place = say("platoon {name}", name=platoon.id)
        if platoon.at_the_double:
            yield _Part(place, "`at_the_double`", "launch")
        if platoon.lost:
            yield _Part(place, "`lost`", "morale")
        yield from _special_rules(place, platoon.special)
    for team in teams:
        yield from _parts_of_a_team(team)
    for number, piece in enumerate(scenario.terrain, 1):
        place = say("terrain {name}", name=number)
        if piece.openings is not None:
            yield _Part(place, "`openings`", "sight")
        if piece.rough:
            yield _Part(place, say("`{kind}` ground", kind=piece.kind), "bogging", 1 if piece.bogs else 2)
    if scenario.start and scenario.start.phase == "DefensiveFire":
        yield _Part("start", say("the phase DefensiveFire"), "defensive_fire")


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


def _may_have_parts(team: Team) -> bool:
    """This and the next spell out `_TEAM_KEYS`, which is several times as quick as going through it."""
    has_first_keys = team.concealed or team.moved or team.independent or team.warrior
    return bool(has_first_keys or team.weapons or _may_have_revised_parts(team))


def _may_have_revised_parts(team: Team) -> bool:
    for weapon in team.weapons:
        if weapon.flame or weapon.arc != "all-round":
            return True
    has_keys = team.skill or team.motivation or team.mobility or team.flamed or team.carried_by
    return bool(has_keys or team.special or team.kind in BUNKERS)


def _parts_of_a_team(team: Team) -> Iterator[_Part]:
    place = say("team {name}", name=team.id)
    if team.is_bunker:
        yield _Part(place, say("the kind {kind}", kind=team.kind), "bunkers", 2)
    for key, (option, revision) in _TEAM_KEYS.items():
        if getattr(team, key):
            yield _Part(place, f"`{key}`", option, revision)
    yield from _special_rules(place, team.special)
    for weapon in team.weapons:
        place = say("team {team}, weapon {name}", team=team.id, name=quoted(weapon.name))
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
        yield _Part(place, say("the special rule {name}", name=quoted(name)), "special_rules", 2 if is_revised else 1)


def check_full(scenario: Scenario) -> None:
    _check_ratings(scenario)
    has_every_part = scenario.revision >= 2 and scenario.options.passengers and scenario.options.bunkers
    if not has_every_part:
        for part in _parts(scenario, _REVISED_OPTIONS, list(filter(_may_have_revised_parts, scenario.teams))):
            _check_playable(scenario, part)
    for name in scenario.specials:
        if name in _SPECIALS:
            raise InputError(
                say("specials, {name}: a built-in special rule has that name; give the house rule another", name=name)
            )
    check_special_rules(scenario, _SPECIALS)
    check_weapons(scenario, _most_dice)
    check_openings(scenario)
    start = scenario.start
    if start and start.phase == "DefensiveFire" and not (scenario.options.defensive_fire and start.round == 1):
        raise InputError(say("start, phase: DefensiveFire comes only in round 1, with the option defensive_fire"))


def _most_dice(team: Team) -> int:
    best = 0
    for weapon in team.weapons:
        best = max(best, weapon.rof, weapon.pinned_rof or 0)
    return best + len(team.weapons) - 1
