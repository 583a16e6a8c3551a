"""Defensive Fire: its dice and their score, the saves against it, and whether it stops the charge."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.errors import InputError
from afteraction.model.events import FireChecked, Shot
from afteraction.model.language import say, say_count
from afteraction.model.questions import FireQuestion
from afteraction.model.state import Hit
from afteraction.model.teams import Team, Weapon
from afteraction.rules.shared.volley import weapon_named
from afteraction.rules.v3 import bunkers, fall_back, flame, launch, passengers, shooting
from afteraction.rules.v3.questions.common import (
    attackers,
    defenders,
    once_each,
    reason_in_words,
    rules_of_the_teams,
    supposing,
)
from afteraction.rules.v3.questions.outcomes import by_face, outcomes, rules_of_second_saves, save_against
from afteraction.rules.v3.special.banzai import BANZAI

_FLAME_THROWER = Weapon("flame-thrower", rof=1, anti_tank=0, firepower=6, flame=True)
"""Stands for whichever one scored a hit that is reported as by flame. Its figures are never read."""


def defensive_fire(rule_set: RuleSet, table: Table, question: FireQuestion) -> Ruled:
    table = supposing(table, phase="DefensiveFire")
    ruled = Ruled([], [], {"shots": [], "saves": []})
    for team in attackers(table):
        if team.id not in table.state.assaulting:
            line = reason_in_words(rule_set, table, team, "kept-out" if team.working else "not-assaulting")
            if not table.state.assaulting:
                raise InputError(f"targets: {line}")
            ruled.lines.append(line)
            ruled.rules.append(launch.ABLE.id)
    ruled.lines[:] = once_each(ruled.lines)
    fired = []
    if question.shooters:
        names = _weapon_names(rule_set, table)
        fired = _add_dice(rule_set, table, ruled, names)
        _add_saves(table, ruled, fired, names)
    has_flame = any(flame.is_flame(hit.weapon, table.options) for hit in fired)
    _add_stopping(table, ruled, question, has_flame=has_flame)
    if question.shooters:
        ruled.lines.append(say("The targets are taken to be in sight and in arc, and in range unless measured."))
    ruled.rules.extend(rules_of_the_teams(table))
    return ruled


def _weapon_names(rule_set: RuleSet, table: Table) -> dict[str, str]:
    """The ready-made weapons, in the language now spoken."""
    names: dict[str, str] = {}
    for profile in rule_set.profiles(table.scenario.units).values():
        names |= {weapon["name"]: say(weapon["name"]) for weapon in profile.get("weapons", ())}
    return names


def _add_dice(rule_set: RuleSet, table: Table, ruled: Ruled, names: dict[str, str]) -> list[Hit]:
    """Returns a hit by each weapon that could be fired, on each team that it could go on."""
    lines = []
    possible = []
    total: Counter[int] = Counter()
    ruled.rules.append(shooting.WHO.id)
    for team in defenders(table):
        if team.is_bunker:
            ruled.rules.append(bunkers.FIGHT.id)
        if ban := shooting.why_not_fire(table, team):
            too_far = ban.reason == "not-a-shooter" and team.working
            lines.append("  " + reason_in_words(rule_set, table, team, "no-target" if too_far else ban.reason))
            ruled.rules.append(ban.rule)
            continue
        volleys = _volleys(table, team)
        choices = [", ".join(_in_words(shot, names) for shot in volley) for volley in volleys]
        lines.append(f"  {team.name}: " + say("; or ").join(choices))
        ruled.rules.append(shooting.DICE.id)
        for shot in volleys[0]:
            total[shot.needs] += shot.dice
            ruled.answer["shots"].append(
                {"team": team.id, "weapon": shot.weapon, "dice": shot.dice, "needs": shot.needs}
            )
        for volley in volleys:
            for shot in volley:
                weapon = weapon_named(team, shot.weapon)
                possible += [Hit(team.id, target.other, weapon) for target in shot.targets]
                ruled.rules.append(flame.FLAME.id if flame.is_flame(weapon, table.options) else shooting.SCORE.id)
    dice = ", ".join(_dice(count, needs) for needs, count in sorted(total.items()))
    ruled.lines.append(
        say("Defensive Fire in all: {dice}. Each team fires:", dice=dice) if dice else say("Nobody can shoot.")
    )
    ruled.lines.extend(once_each(lines))
    return possible


def _volleys(table: Table, team: Team) -> list[list[Shot]]:
    """The different ways in which a team can fire, the most harmful first."""
    found: dict[object, list[Shot]] = {}
    for weapon in (shooting.best_weapon(table, team), *team.weapons):
        if weapon and (shots := shooting.shots(table, team, weapon)):
            found.setdefault(replace(weapon, name=""), shots)
    return list(found.values())


def _dice(count: int, needs: int) -> str:
    return say_count("{count} die at {needs}+", "{count} dice at {needs}+", count, needs=needs)


def _in_words(shot: Shot, names: dict[str, str]) -> str:
    return f"{_dice(shot.dice, shot.needs)} ({names.get(shot.weapon, shot.weapon)})"


def _add_saves(table: Table, ruled: Ruled, possible: list[Hit], names: dict[str, str]) -> None:
    passages: dict[tuple[str, ...], None] = {}
    for hit in {(table.state.team(hit.target).name, hit.weapon): hit for hit in possible}.values():
        assert hit.weapon
        target = table.state.team(hit.target)
        die = save_against(table, hit)
        results = outcomes(table, hit)
        facts: dict[str, Any] = {"team": target.name, "weapon": names.get(hit.weapon.name, hit.weapon.name)}
        if die is None:
            passage = [say("{team} has no save against {weapon}: {effect}.", effect=results[1].in_words(), **facts)]
        elif die.save:
            facts |= {"armour": die.save.armour, "against": die.save.against}
            passage = [say("{team}: a die plus Side armour {armour}, against Anti-tank {against}:", **facts)]
            passage += by_face(results)
        else:
            passage = [say("{team} saves on {needs}+.", team=target.name, needs=die.needs)]
        passages[tuple(passage)] = None
        ruled.rules.extend([shooting.SAVE.id if die else flame.FLAME.id, *rules_of_second_saves(results)])
        if table.state.passengers_of(target):
            ruled.rules.append(passengers.SAVE.id)
        faces = {face: one.as_data() for face, one in results.items()}
        ruled.answer["saves"].append({"team": target.name, "weapon": hit.weapon.name, "faces": faces})
    for lines in passages:
        ruled.lines.extend(lines)


def _checked(table: Table, hits: int, lost: int, weapon: Weapon | None) -> FireChecked:
    charging = table.state.assaulting
    teams = [replace(team, status=team.remains) if team.id in charging[:lost] else team for team in table.state.teams]
    scored = (Hit("", weapon=weapon),) * hits
    return fall_back.fire_checked(supposing(table, teams=tuple(teams), charging=charging, hits=scored))


def _add_stopping(table: Table, ruled: Ruled, question: FireQuestion, *, has_flame: bool) -> None:
    """A count that is not given could be anything, so the answer is firm only if both extremes agree."""
    teams = len(table.state.assaulting)
    fewest_hits = question.hits
    if fewest_hits is None:
        fewest_hits = max(question.lost or 0, int(question.by_flame))
    _check_counts(table, question, fewest_hits)
    weapon = _FLAME_THROWER if question.by_flame else None
    least = _checked(table, fewest_hits, question.lost or 0, weapon)
    most_hits = max(teams, least.needed) if question.hits is None else question.hits
    most = _checked(table, most_hits, most_hits if question.lost is None else question.lost, weapon)
    stopped = least.stopped if least.stopped == most.stopped else None
    if least.armour:
        ruled.lines.append(say("Vehicles Bailed Out or Destroyed that stop the charge: {count}.", count=least.needed))
    else:
        ruled.lines.append(say("Hits that stop the charge, saved or not: {count}.", count=least.needed))
        if has_flame:
            ruled.lines.append(say("One hit by flame is enough to stop the platoon."))
    if stopped is not None:
        ruled.lines.insert(0, say("The charge is stopped.") if stopped else say("The charge goes in."))
    elif question.hits is not None and not least.armour:
        ruled.lines.insert(0, say("The charge goes in, unless every Assaulting team is lost."))
    ruled.rules.extend([fall_back.FALL_BACK.id, least.rule])
    if stopped is not False and fall_back.has_banzai(table):
        ruled.lines.append(say("If it is stopped, the platoon may pass a Motivation test to charge again."))
        ruled.rules.append(BANZAI.rule.id)
    ruled.answer.update(to_stop=least.needed, armour=least.armour, stopped=stopped)


def _check_counts(table: Table, question: FireQuestion, hits: int) -> None:
    lost = question.lost or 0
    teams = len(table.state.assaulting)
    if lost > teams:
        raise InputError(f"lost: {lost} is more than the Assaulting teams, of which there are {teams}")
    if lost > hits:
        raise InputError(f"lost: {lost} is more than the hits, of which there are {hits}")
    if question.by_flame and not table.options.flame:
        raise InputError(f"by_flame: revision {table.scenario.revision} of these rules has no flame")
    if question.by_flame and not hits:
        raise InputError("by_flame: there are no hits")
