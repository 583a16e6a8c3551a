"""The dice of Defensive Fire, in words and as data."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import Shot
from afteraction.model.language import say, say_count
from afteraction.model.state import Hit
from afteraction.model.teams import Team, Weapon
from afteraction.rules.shared.questions.table import (
    once_each,
)
from afteraction.rules.shared.volley import weapon_named


def weapon_names(rule_set: RuleSet, table: Table) -> dict[str, str]:
    """The ready-made weapons, in the language now spoken."""
    names: dict[str, str] = {}
    for profile in rule_set.profiles(table.scenario.units).values():
        names |= {weapon["name"]: say(weapon["name"]) for weapon in profile.get("weapons", ())}
    return names


def different_volleys(weapons: Iterable[Weapon | None], shots: Callable[[Weapon], list[Shot]]) -> list[list[Shot]]:
    """The ways in which a team can fire, in the order of its weapons."""
    found: dict[object, list[Shot]] = {}
    for weapon in weapons:
        if weapon and (fired := shots(weapon)):
            found.setdefault(replace(weapon, name=""), fired)
    return list({tuple(fired): fired for fired in found.values()}.values())


def add_a_shooter(ruled: Ruled, team: Team, volleys: list[list[Shot]], names: dict[str, str]) -> str:
    """Its first volley is the one that it fires. Returns its line."""
    for shot in volleys[0]:
        ruled.answer["shots"].append({"team": team.id, "weapon": shot.weapon, "dice": shot.dice, "needs": shot.needs})
    choices = [", ".join(_in_words(shot, names) for shot in volley) for volley in volleys]
    return f"  {team.name}: " + say("; or ").join(choices)


def possible_hits(team: Team, volleys: list[list[Shot]]) -> list[Hit]:
    """One by each weapon that could be fired, on each team that it could go on."""
    hits = []
    for shot in chain.from_iterable(volleys):
        hits += [Hit(team.id, target.other, weapon_named(team, shot.weapon)) for target in shot.targets]
    return hits


def add_the_total(ruled: Ruled, lines: list[str]) -> None:
    total: Counter[int] = Counter()
    for shot in ruled.answer["shots"]:
        total[shot["needs"]] += shot["dice"]
    dice = ", ".join(_dice(count, needs) for needs, count in sorted(total.items()))
    ruled.lines.append(
        say("Defensive Fire in all: {dice}. Each team fires:", dice=dice) if dice else say("Nobody can shoot.")
    )
    ruled.lines.extend(once_each(lines))


def _dice(count: int, needs: int) -> str:
    return say_count("{count} die at {needs}+", "{count} dice at {needs}+", count, needs=needs)


def _in_words(shot: Shot, names: dict[str, str]) -> str:
    return f"{_dice(shot.dice, shot.needs)} ({names.get(shot.weapon, shot.weapon)})"
