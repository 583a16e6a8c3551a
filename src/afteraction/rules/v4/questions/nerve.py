"""The Counterattack test."""

from collections.abc import Iterable

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.language import say
from afteraction.model.questions import MotivationQuestion
from afteraction.model.units import show
from afteraction.rules.shared.dice import passes
from afteraction.rules.shared.questions.table import supposing
from afteraction.rules.v4 import counterattack, roles
from afteraction.rules.v4.ratings import counterattack_score
from afteraction.rules.v4.specials import BANZAI, COMPANY_COMMAND


def _able(table: Table, passed: Iterable[str]) -> tuple[str, ...]:
    """The platoons that may counterattack, if these pass."""
    return counterattack.may_counterattack(supposing(table, passed=tuple(passed)))


def who_may_counterattack(_: RuleSet, table: Table, question: MotivationQuestion) -> Ruled:
    table = supposing(table, phase="Motivation")
    testing = counterattack.platoons_that_test(table.state)
    needs = {name: counterattack_score(table.scenario.platoon[name]) for name in testing}
    passed = [name for name in testing if question.die and passes(question.die, needs[name])]
    has_commander = bool(counterattack.commanders(table))
    sure = _able(table, passed)
    possible = _able(table, testing if has_commander or not question.die else passed)
    lines = [say("A test is due, and one die serves every Defending platoon.")] if testing else []
    rules = [counterattack.TEST.id]
    may: dict[str, bool | None] = {}
    for name in (platoon.name for platoon in question.platoons):
        may[name] = None if name in possible and name not in sure else name in sure
        if name not in testing:
            line = say("{platoon} has no team in the assault.", platoon=name)
            rules.append(roles.DEFENDING.id)
        elif counterattack.why_not_counterattack(table.state, name):
            line = say("{platoon} must break off, whatever the die.", platoon=name)
            line += " " + say("It has an unarmoured vehicle in the assault.")
        elif name in sure:
            line = say("{platoon} may counterattack.", platoon=name)
        elif name in possible:
            line = _still_open(name, needs[name], question.die, has_passed=name in passed)
        elif question.die and name not in passed:
            line = say("{platoon} needed {needs}+, and must break off.", platoon=name, needs=needs[name])
        else:
            line = say(
                "{platoon} must break off: no platoon that passes has a team that can get in contact.", platoon=name
            )
        if name in counterattack.bound_to_counterattack(table, possible):
            line += " " + say("It may not choose to break off.")
            rules.append(BANZAI.rule.id)
        lines.append(f"  {line}")
    if has_commander and None in may.values():
        limit = show(table.distance["company_command"], table.scenario.units)
        lines.append(
            say("A platoon with a team within {limit} of the commander re-rolls a failure, once.", limit=limit)
        )
        rules.append(COMPANY_COMMAND.rule.id)
    return Ruled(lines, rules, {"test": bool(testing), "may_counterattack": may})


def _still_open(platoon: str, needs: int, die: int | None, *, has_passed: bool) -> str:
    if has_passed:
        return say("{platoon} passed, but cannot get in contact: it depends on another's re-roll.", platoon=platoon)
    if die:
        return say("{platoon} needed {needs}+, and has failed so far.", platoon=platoon, needs=needs)
    return say("{platoon} needs {needs}+ to counterattack.", platoon=platoon, needs=needs)
