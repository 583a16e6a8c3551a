"""Defensive Fire: its dice and their score, the saves against it, and whether it stops the charge."""

from functools import partial

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.commands import Shooter
from afteraction.model.errors import InputError
from afteraction.model.events import FireChecked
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
from afteraction.rules.v4 import fall_back, harm, roles, saves, shooting
from afteraction.rules.v4.defensive_fire import chosen_weapons
from afteraction.rules.v4.questions.outcomes import outcomes, save_against
from afteraction.rules.v4.specials import BANZAI


def defensive_fire(rule_set: RuleSet, table: Table, question: FireQuestion) -> Ruled:
    """The targets are those that the charge put in contact, wherever the shooters stand."""
    faults = {team: roles.why_not_assaulting(table.state, team) for team in attackers(table)}
    left_out = once_each(
        [reason_in_words(rule_set, table, team, fault.reason) for team, fault in faults.items() if fault]
    )
    assaulting = tuple(team.id for team, fault in faults.items() if not fault)
    if not assaulting:
        raise InputError(left_out[0]).at("targets")
    table = supposing(table, phase="DefensiveFire", assaulting=assaulting)
    ruled = Ruled(left_out, [roles.WHO.id] if left_out else [], {"shots": [], "saves": []})
    if question.shooters:
        names = weapon_names(rule_set, table)
        _add_saves(table, ruled, _add_dice(rule_set, table, ruled, names), names)
    _add_stopping(table, ruled, question)
    if question.shooters:
        ruled.lines.append(say("The targets are taken to be in sight and in arc, and in range unless measured."))
    return ruled


def _add_dice(rule_set: RuleSet, table: Table, ruled: Ruled, names: dict[str, str]) -> list[Hit]:
    """Returns a hit by each weapon that could be fired, on each team that it could go on."""
    bans = {team: shooting.why_not_fire(table, team) for team in defenders(table)}
    chosen = chosen_weapons(table, [Shooter(team.id) for team, ban in bans.items() if not ban])
    lines = []
    possible = []
    ruled.rules.append(shooting.DICE.id)
    for team, ban in bans.items():
        if ban:
            lines.append("  " + reason_in_words(rule_set, table, team, ban.reason))
            ruled.rules.append(ban.rule)
        elif chosen[team] is None:
            lines.append("  " + say("{team}: others of its platoon have taken the Limited weapon.", team=team.name))
        else:
            volleys = different_volleys((chosen[team], *team.weapons), partial(shooting.shots, table, team))
            lines.append(add_a_shooter(ruled, team, volleys, names))
            possible += possible_hits(team, volleys)
            ruled.rules.append(shooting.SCORE.id)
    add_the_total(ruled, lines)
    return possible


def _add_saves(table: Table, ruled: Ruled, possible: list[Hit], names: dict[str, str]) -> None:
    passages: dict[tuple[str, ...], None] = {}
    for hit in {(table.state.team(hit.target).name, hit.weapon): hit for hit in possible}.values():
        die = save_against(table, hit)
        assert hit.weapon
        assert die
        team = table.state.team(hit.target).name
        weapon = names.get(hit.weapon.name, hit.weapon.name)
        results = outcomes(table, hit, die)
        passages[tuple(save_in_words(team, weapon, die, results))] = None
        again = saves.re_rolls(supposing(table, hits=(replace(hit, effect="saved"),))).get(0)
        if again:
            passages[(say("{team} rolls a passed save against {weapon} again.", team=team, weapon=weapon),)] = None
        ruled.rules.extend(filter(None, [harm.FIRE_SAVE.id, die.rule, again.rule if again else None]))
        faces = {face: one.as_data() for face, one in results.items()}
        ruled.answer["saves"].append({"team": team, "weapon": hit.weapon.name, "faces": faces})
    for lines in passages:
        ruled.lines.extend(lines)


def _checked(table: Table) -> FireChecked:
    return fall_back.fire_checked(table, in_contact=bool(table.state.assaulting_teams()))


def _add_stopping(table: Table, ruled: Ruled, question: FireQuestion) -> None:
    least = add_stopping(table, ruled, question, _checked)
    ruled.rules.append(fall_back.FALL_BACK.id)
    if any(table.has(team, BANZAI) for team in table.state.assaulting_teams()):
        ruled.lines.append(say("Banzai overrides that: the platoon can be pinned, but is not turned back."))
        ruled.rules.append(BANZAI.rule.id)
    if ruled.answer["stopped"] is not True:
        ruled.lines.append(say("The charge also stops if no working team is left in contact."))
    if rule := fall_back.rule_that_pins(least.state, _checked(least)):
        ruled.lines.append(say("The platoon is Pinned Down."))
        ruled.rules.append(rule.id)
