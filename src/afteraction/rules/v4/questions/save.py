"""What a hit in the assault does."""

from collections.abc import Iterable

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.questions import SaveQuestion
from afteraction.model.state import Hit
from afteraction.model.teams import Weapon
from afteraction.rules.shared.dice import FACES
from afteraction.rules.shared.questions.outcomes import Outcome, by_face
from afteraction.rules.shared.questions.table import attackers, defenders, reason_in_words, supposing
from afteraction.rules.v4 import saves
from afteraction.rules.v4.harm import SAVE
from afteraction.rules.v4.questions.outcomes import outcomes, save_against
from afteraction.rules.v4.roll_to_hit import why_not_hit


def what_a_hit_does(rule_set: RuleSet, table: Table, question: SaveQuestion) -> Ruled:
    scorer = attackers(table)[0]
    target = defenders(table)[0]
    if ban := why_not_hit(table, scorer, target):
        lines = [say("Not legal."), reason_in_words(rule_set, table, scorer, ban.reason)]
        return Ruled(lines, [ban.rule], {"breaks": [ban.rule]}, legal=False)
    hit = Hit(scorer.id, target.id)
    die = save_against(table, hit)
    if not die:
        return Ruled([say("The team is Destroyed. It has no save, and no die is rolled.")], [SAVE.id], {"save": None})
    faces = [question.die] if question.die else FACES
    top = outcomes(table, hit, die, faces)
    ruled = Ruled([], [SAVE.id], {"top": {face: one.passed for face, one in top.items()}, "side": None})
    if not die.save:
        ruled.lines.extend([say("The team saves on {needs}+:", needs=die.needs), *by_face(top)])
        ruled.rules.append(die.rule or SAVE.id)
        return ruled
    facts = {"armour": die.save.armour, "against": die.save.against}
    ruled.lines.extend([say("A die plus Top armour {armour}, against Anti-tank {against}:", **facts), *by_face(top)])
    results = list(top.values())
    if weapon := _weapon(question):
        results += _add_the_weapon(table, ruled, replace(hit, weapon=weapon), faces)
    else:
        ruled.lines.append(say("To use a weapon against Side armour instead, give its Anti-tank and Firepower."))
    may_bail_out = any("bailed" in (one.passed, one.failed) for one in results)
    if may_bail_out and saves.remounts(supposing(table, hits=(replace(hit, effect="bailed"),)).state):
        ruled.lines.append(say("It is already Bailed Out, so that result costs a Remount test; a failure Destroys it."))
        ruled.rules.append(saves.BAILED_AGAIN.id)
    return ruled


def _weapon(question: SaveQuestion) -> Weapon | None:
    if question.anti_tank is None and question.firepower is None:
        return None
    if question.target.lacks_side_armour or question.anti_tank is None or question.firepower is None:
        raise InputError(say("to use a weapon, give its Anti-tank, its Firepower and the target's Side armour"))
    return Weapon("weapon", question.rof or 1, question.anti_tank, question.firepower)


def _add_the_weapon(table: Table, ruled: Ruled, hit: Hit, faces: Iterable[int]) -> list[Outcome]:
    die = save_against(table, hit)
    assert die
    assert die.save
    side = outcomes(table, hit, die, faces)
    heading = say(
        "Or, if its owner chooses, a die plus Side armour {armour}, against Anti-tank {against}:",
        armour=die.save.armour,
        against=die.save.against,
    )
    ruled.lines.extend([heading, *by_face(side)])
    ruled.rules.append(die.rule or SAVE.id)
    ruled.answer["side"] = {face: one.as_data() for face, one in side.items()}
    return list(side.values())
