"""How a description of two forces was understood, so that whoever typed it can see what was assumed."""

import re

from afteraction.model.language import mark, printable, say
from afteraction.model.units import show
from afteraction.rules.registry import rule_set_of
from afteraction.scenario.printed import SCORES
from afteraction.scenario.ranks import front_gap
from afteraction.scenario.two_forces import Encounter, Force, Group
from afteraction.text.odds import Section

_SIDES = {"attacker": mark("attacker"), "defender": mark("defender")}
_RATINGS = {
    "reluctant": mark("Reluctant"),
    "confident": mark("Confident"),
    "fearless": mark("Fearless"),
    "conscript": mark("Conscript"),
    "green": mark("Green"),
    "trained": mark("Trained"),
    "veteran": mark("Veteran"),
}


def encounter_lines(met: Encounter) -> list[str]:
    scenario = met.scenario
    gap = show(front_gap(scenario), scenario.units)
    lines = [
        say("Attacking: {force}.", force=_force(met.forces["attacker"])),
        say("Defending: {force}.", force=_force(met.forces["defender"])),
        say("They begin {gap} apart. Rules: {rules}.", gap=gap, rules=rule_set_of(scenario).called()),
    ]
    if any("hit_on" in force.assumed for force in met.forces.values()):
        lines.append(say("Where no Is Hit On was given, Careful (4+) is assumed. Name it as Aggressive, or Hit On 3+."))
    return lines


def _force(force: Force) -> str:
    whole = [_rating(force.ratings), *force.special]
    if force.pinned:
        whole.append(say("Pinned Down"))
    groups = [_group(group, force) for group in force.groups]
    return printable(f"{', '.join(groups)}; {', '.join(whole)}")


def _rating(ratings: dict[str, str | int]) -> str:
    # Green is the only word that is read as a bare score.
    skill = "green" if ratings["skill"] == SCORES["skill"]["green"] else ratings["skill"]
    words = [say(_RATINGS[str(rating)]) for rating in (ratings["motivation"], skill)]
    if "hit_on" in ratings:
        return f"{' '.join(words)}, {say('Is Hit On {score}+', score=ratings['hit_on'])}"
    return " ".join(words)


def _group(group: Group, force: Force) -> str:
    own = force.ratings | group.ratings
    notes = group.special if own == force.ratings else [_rating(own), *group.special]
    teams = f"{group.number} {group.profile}"
    return f"{teams} ({', '.join(notes)})" if notes else teams


def with_sides_translated(section: Section) -> Section:
    """A side's name is usually its player's own text. These two are ours, and stay in English only as keys of data."""
    rows = [row._replace(name=_translated(row.name), detail=_translated(row.detail)) for row in section.rows]
    return Section(_translated(section.heading), rows, _translated(section.note))


def _translated(text: str) -> str:
    return re.sub(rf"\b(?:{'|'.join(_SIDES)})\b", lambda side: say(_SIDES[side[0]]), text)
