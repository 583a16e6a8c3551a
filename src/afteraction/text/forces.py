"""How a description of two forces was understood, so that whoever typed it can see what was assumed."""

from afteraction.model.language import mark, printable, say
from afteraction.model.units import show
from afteraction.scenario.ranks import front_gap
from afteraction.scenario.two_forces import Encounter, Force, Group

_RATINGS = {
    "reluctant": mark("Reluctant"),
    "confident": mark("Confident"),
    "fearless": mark("Fearless"),
    "conscript": mark("Conscript"),
    "trained": mark("Trained"),
    "veteran": mark("Veteran"),
}


def encounter_lines(met: Encounter) -> list[str]:
    scenario = met.scenario
    gap = show(front_gap(scenario), scenario.units)
    return [
        say("Attacking: {force}.", force=_force(met.forces["attacker"])),
        say("Defending: {force}.", force=_force(met.forces["defender"])),
        say("They begin {gap} apart, under the rules {rules}.", gap=gap, rules=scenario.rules),
    ]


def _force(force: Force) -> str:
    whole = [_rating(force.ratings), *force.special]
    if force.pinned:
        whole.append(say("Pinned Down"))
    groups = [_group(group, force) for group in force.groups]
    return printable(f"{', '.join(groups)}; {', '.join(whole)}")


def _rating(ratings: dict[str, str | int]) -> str:
    both = ratings["motivation"], ratings["skill"]
    return " ".join(say(_RATINGS[rating]) if isinstance(rating, str) else f"{rating}+" for rating in both)


def _group(group: Group, force: Force) -> str:
    own = force.ratings | group.ratings
    notes = group.special if own == force.ratings else [_rating(own), *group.special]
    teams = f"{group.number} {group.profile}"
    return f"{teams} ({', '.join(notes)})" if notes else teams
