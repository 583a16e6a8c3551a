"""Defensive Fire: its dice and their score, the saves against it, and whether it stops the charge."""

from functools import partial

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.questions import FireQuestion
from afteraction.model.state import Hit
from afteraction.rules.shared.questions.outcomes import save_in_words
from afteraction.rules.shared.questions.stopping import add_stopping
from afteraction.rules.shared.questions.table import attackers, defenders, once_each, reason_in_words, supposing
from afteraction.rules.shared.questions.volleys import (
    add_a_shooter,
    add_the_total,
    different_volleys,
    possible_hits,
    weapon_names,
)
from afteraction.rules.v3 import bunkers, fall_back, flame, launch, passengers, shooting
from afteraction.rules.v3.questions.common import rules_of_the_teams
from afteraction.rules.v3.questions.outcomes import outcomes, rules_of_second_saves, save_against
from afteraction.rules.v3.special.banzai import BANZAI


def defensive_fire(rule_set: RuleSet, table: Table, question: FireQuestion) -> Ruled:
    table = supposing(table, phase="DefensiveFire")
    ruled = Ruled([], [], {"shots": [], "saves": []})
    for team in attackers(table):
        if team.id not in table.state.assaulting:
            line = reason_in_words(rule_set, table, team, "kept-out" if team.working else "not-assaulting")
            if not table.state.assaulting:
                raise InputError(line).at("targets")
            ruled.lines.append(line)
            ruled.rules.append(launch.ABLE.id)
    ruled.lines[:] = once_each(ruled.lines)
    fired = []
    if question.shooters:
        names = weapon_names(rule_set, table)
        fired = _add_dice(rule_set, table, ruled, names)
        _add_saves(table, ruled, fired, names)
    has_flame = any(flame.is_flame(hit.weapon, table.options) for hit in fired)
    _add_stopping(table, ruled, question, has_flame=has_flame)
    if question.shooters:
        ruled.lines.append(say("The targets are taken to be in sight and in arc, and in range unless measured."))
    ruled.rules.extend(rules_of_the_teams(table))
    return ruled


def _add_dice(rule_set: RuleSet, table: Table, ruled: Ruled, names: dict[str, str]) -> list[Hit]:
    """Returns a hit by each weapon that could be fired, on each team that it could go on."""
    lines = []
    possible = []
    ruled.rules.append(shooting.WHO.id)
    for team in defenders(table):
        if team.is_bunker:
            ruled.rules.append(bunkers.FIGHT.id)
        if ban := shooting.why_not_fire(table, team):
            too_far = ban.reason == "not-a-shooter" and team.working
            lines.append("  " + reason_in_words(rule_set, table, team, "no-target" if too_far else ban.reason))
            ruled.rules.append(ban.rule)
            continue
        weapons = (shooting.best_weapon(table, team), *team.weapons)
        volleys = different_volleys(weapons, partial(shooting.shots, table, team))
        lines.append(add_a_shooter(ruled, team, volleys, names))
        ruled.rules.append(shooting.DICE.id)
        for hit in possible_hits(team, volleys):
            possible.append(hit)
            ruled.rules.append(flame.FLAME.id if flame.is_flame(hit.weapon, table.options) else shooting.SCORE.id)
    add_the_total(ruled, lines)
    return possible


def _add_saves(table: Table, ruled: Ruled, possible: list[Hit], names: dict[str, str]) -> None:
    passages: dict[tuple[str, ...], None] = {}
    for hit in {(table.state.team(hit.target).name, hit.weapon): hit for hit in possible}.values():
        assert hit.weapon
        target = table.state.team(hit.target)
        die = save_against(table, hit)
        results = outcomes(table, hit)
        weapon = names.get(hit.weapon.name, hit.weapon.name)
        passages[tuple(save_in_words(target.name, weapon, die, results))] = None
        ruled.rules.extend([shooting.SAVE.id if die else flame.FLAME.id, *rules_of_second_saves(results)])
        if table.state.passengers_of(target):
            ruled.rules.append(passengers.SAVE.id)
        faces = {face: one.as_data() for face, one in results.items()}
        ruled.answer["saves"].append({"team": target.name, "weapon": hit.weapon.name, "faces": faces})
    for lines in passages:
        ruled.lines.extend(lines)


def _add_stopping(table: Table, ruled: Ruled, question: FireQuestion, *, has_flame: bool) -> None:
    if question.by_flame and not table.options.flame:
        raise InputError(
            say("by_flame: revision {revision} of these rules has no flame", revision=table.scenario.revision)
        )
    least = add_stopping(table, ruled, question, fall_back.fire_checked)
    if has_flame and not ruled.answer["armour"]:
        ruled.lines.append(say("One hit by flame is enough to stop the platoon."))
    ruled.rules.extend([fall_back.FALL_BACK.id, fall_back.fire_checked(least).rule])
    if ruled.answer["stopped"] is not False and fall_back.has_banzai(table):
        ruled.lines.append(say("If it is stopped, the platoon may pass a Motivation test to charge again."))
        ruled.rules.append(BANZAI.rule.id)
