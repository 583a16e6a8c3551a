"""What a hit in the assault does."""

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.questions import SaveQuestion
from afteraction.model.state import Hit
from afteraction.model.teams import Weapon
from afteraction.rules.shared.dice import FACES
from afteraction.rules.shared.questions.outcomes import by_face
from afteraction.rules.shared.questions.table import (
    attackers,
    defenders,
    reason_in_words,
    supposing,
)
from afteraction.rules.v3 import anti_tank, passengers, saves
from afteraction.rules.v3.questions.allocation import bans_on
from afteraction.rules.v3.questions.outcomes import outcomes, rules_of_second_saves, save_against


def what_a_hit_does(rule_set: RuleSet, table: Table, question: SaveQuestion) -> Ruled:
    scorer = attackers(table)[0]
    target = defenders(table)[0]
    if ban := bans_on(table, scorer, (target.id,)).get(target.id):
        lines = [say("Not legal."), reason_in_words(rule_set, table, scorer, ban.reason)]
        return Ruled(lines, [ban.rule], {"breaks": [ban.rule]}, legal=False)
    ruled = _saves(table, Hit(scorer.id, target.id), question)
    if table.state.passengers_of(target):
        ruled.lines.append(say("If it is Destroyed, so are its passengers."))
        ruled.rules.append(passengers.SAVE.id)
    return ruled


def _saves(table: Table, hit: Hit, question: SaveQuestion) -> Ruled:
    die = save_against(table, hit)
    if not (die and die.save):
        rule = saves.rule_of_no_save(supposing(table, hits=(hit,)))
        return Ruled([say("The team is Destroyed. It has no save, and no die is rolled.")], [rule.id], {"save": None})
    faces = [question.die] if question.die else FACES
    top = outcomes(table, hit, faces)
    facts = {"armour": die.save.armour, "against": die.save.against}
    lines = [say("A die plus Top armour {armour}, against Tank Assault {against}:", **facts), *by_face(top)]
    rules = [die.rule, saves.TOP_ARMOUR.id] if die.rule else [saves.TOP_ARMOUR.id]
    side = {}
    if table.state.team(hit.scorer).is_gun or question.anti_tank is not None:
        rules.append(anti_tank.ANTI_TANK.id)
        if weapon := _gun(table, hit, question):
            shot = Hit(hit.scorer, hit.target, weapon)
            side = outcomes(table, shot, faces)
            armour = table.state.team(hit.target).armour
            assert armour
            heading = say(
                "Or, if its owner chooses, a die plus Side armour {armour}, against Anti-tank {against}:",
                armour=armour.side,
                against=weapon.anti_tank,
            )
            lines += [heading, *by_face(side)]
            rules += [saves.FIREPOWER.id, *rules_of_second_saves(side)]
        else:
            lines.append(say("The scorer may not use its Anti-tank."))
    may_bail_out = any("bailed" in (one.passed, one.failed) for one in [*top.values(), *side.values()])
    if may_bail_out and saves.crew_tests(supposing(table, hits=(Hit(hit.scorer, hit.target, effect="bailed"),))):
        lines.append(say("It is already Bailed Out, so that result costs a Motivation test; a failure Destroys it."))
        rules.append(saves.BAILED_AGAIN.id)
    answer = {
        "top": {face: one.passed for face, one in top.items()},
        "side": {face: one.as_data() for face, one in side.items()} or None,
    }
    return Ruled(lines, rules, answer)


def _gun(table: Table, hit: Hit, question: SaveQuestion) -> Weapon | None:
    """The scorer's, if it may be fired at the target's side."""
    if not anti_tank.hits_with_a_side_to_strike(supposing(table, hits=(hit,)).state):
        return None
    if question.scorer == "gun" and question.rof is None and not question.mortar:
        raise InputError(say("give the gun's ROF, which decides whether it may use its Anti-tank"))
    if not anti_tank.may_use_anti_tank(question.scorer, question.rof or 0, mortar=question.mortar):
        return None
    if question.target.lacks_side_armour or question.anti_tank is None or question.firepower is None:
        raise InputError(
            say("this gun may use its Anti-tank, so give that, its Firepower and the target's Side armour")
        )
    return Weapon("gun", question.rof or 0, question.anti_tank, question.firepower)
