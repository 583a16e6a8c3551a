"""The questions that a Motivation test settles: Tank Terror, counterattacking and morale."""

from typing import NamedTuple

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.decision import Test
from afteraction.model.errors import InputError
from afteraction.model.events import StatusSet
from afteraction.model.language import mark, say
from afteraction.model.questions import MoraleQuestion, MotivationQuestion, TerrorQuestion
from afteraction.model.state import Hit, MotivationTest
from afteraction.rules.shared.dice import passes
from afteraction.rules.shared.questions.table import (
    attackers,
    supposing,
)
from afteraction.rules.v3 import morale, motivation
from afteraction.rules.v3.exemptions import exemption
from afteraction.rules.v3.motivation_test import RE_ROLL, may_re_roll
from afteraction.rules.v3.questions.common import rules_of_the_teams
from afteraction.rules.v3.ratings import motivation_score
from afteraction.rules.v3.special import komissar
from afteraction.rules.v3.tank_terror import TEST as TERROR
from afteraction.rules.v3.tank_terror import faces_tanks


class _Retries(NamedTuple):
    lines: list[str]
    rules: list[str]


def _retries(table: Table, test: Test, failed: tuple[str, ...], platoon: str) -> _Retries:
    """What a platoon may still do, if it is among those that fail."""
    found = _Retries([], [])
    if may_re_roll(table, failed, test):
        found.lines.append(say("A failure is rolled again, once."))
        found.rules.append(RE_ROLL.id)
    if komissar.able_to_act(supposing(table, test=MotivationTest((), (platoon,)))):
        found.lines.append(say("After a failure, the Komissar may Destroy a team close to him for one more die."))
        found.rules.append(komissar.KOMISSAR.rule.id)
    return found


def _no_test(line: str, rules: list[str]) -> Ruled:
    return Ruled([line], rules, {"test": False, "needs": None, "passed": True})


def _own_test(table: Table, test: Test, rule: str, die: int | None, *, on_a_failure: str) -> Ruled:
    """One that the attacking platoon takes by itself."""
    platoon = table.scenario.attacker
    if spared := exemption(table, platoon, test):
        return _no_test(say("The platoon passes without a die."), [rule, spared.id])
    needs = motivation_score(table.state, platoon)
    lines = [say("A Motivation test is due, and needs {needs}+.", needs=needs)]
    rules = [rule]
    passed = passes(die, needs) if die else None
    if die:
        lines.append(say("The {die} passes.", die=die) if passed else say("The {die} fails.", die=die))
    if not passed:
        retries = _retries(table, test, (platoon,), platoon)
        lines += [*retries.lines, on_a_failure]
        rules += retries.rules
        if retries.rules:
            passed = None
    return Ruled(lines, rules + rules_of_the_teams(table), {"test": True, "needs": needs, "passed": passed})


def tank_terror(_: RuleSet, table: Table, question: TerrorQuestion) -> Ruled:
    table = supposing(table, phase="TankTerror")
    if not faces_tanks(table):
        return _no_test(say("No test for Tank Terror is due."), [TERROR.id, *rules_of_the_teams(table)])
    failure = say("If the test is failed, the assault ends unfought.")
    return _own_test(table, "terror", TERROR.id, question.die, on_a_failure=failure)


def platoon_morale(_: RuleSet, table: Table, question: MoraleQuestion) -> Ruled:
    table = supposing(table, phase="Morale")
    if question.destroyed and not question.earlier:
        # The table's last team stands for one that this assault has cost the platoon.
        table = table.after(StatusSet(table.state.teams[-1].id, "removed", morale.TEST.id))
    strength = morale.strength_of(table.state, table.scenario.attacker)
    if morale.shaken(table):
        failure = say("If the test is failed, the platoon is removed.")
        ruled = _own_test(table, "morale", morale.TEST.id, question.die, on_a_failure=failure)
    else:
        ruled = _no_test(say("No morale test is due."), [morale.TEST.id])
    ruled.lines.append(say("Teams that count: {destroyed} Destroyed, {working} working.", **strength._asdict()))
    return ruled


_STANDINGS = {
    None: mark("{platoon} needs {needs}+ to counterattack, and may break off without rolling."),
    True: mark("{platoon} may counterattack or break off."),
    False: mark("{platoon} needed {needs}+, and must break off."),
}


def who_may_counterattack(_: RuleSet, table: Table, question: MotivationQuestion) -> Ruled:
    if question.hits is None:
        raise InputError(say("give the hits of this round (`--hits`)")).at("hits")
    table = supposing(table, phase="Motivation", hits=(Hit(attackers(table)[0].id),) * question.hits)
    die = question.die
    cause = motivation.has_cause_to_test(table.state)
    due = motivation.test_is_due(table)
    rules = [motivation.TEST.id if cause else motivation.NO_HITS.id]
    if due:
        lines = [say("A test is due, and one die serves every Defending platoon.")]
    elif cause:
        lines = [say("Every platoon passes without a die.")]
    else:
        lines = [say("No hit was scored and no Tank team is Assaulting, so every platoon passes without a die.")]
    if die and not due:
        lines.append(say("The die that was rolled does not count."))
    needs = {platoon.name: motivation_score(table.state, platoon.name) for platoon in question.platoons}
    spared = {name: rule.id for name in needs if cause and (rule := exemption(table, name, "counterattack"))}
    at_risk = tuple(name for name in needs if due and name not in spared and not (die and passes(die, needs[name])))
    anyone_close = motivation.close_enough(table, motivation.may_counterattack(table))
    may: dict[str, bool | None] = {}
    for name, score in needs.items():
        fault = motivation.why_not_counterattack(table, name)
        if fault or not anyone_close:
            may[name] = False
            lines.append("  " + say("{platoon} must break off, whatever the die.", platoon=name))
            rules.append(fault.rule if fault else motivation.MUST_BREAK_OFF.id)
            continue
        if name in spared:
            rules.append(spared[name])
        retries = _Retries([], [])
        may[name] = True
        if name in at_risk:
            # Until the die is known, a platoon can count only on a re-roll of its own.
            retries = _retries(table, "counterattack", at_risk if die else (name,), name)
            may[name] = False if die and not retries.rules else None
        standing = _STANDINGS[may[name]]
        if die and retries.rules:
            standing = mark("{platoon} needed {needs}+, and has failed so far.")
        lines.append("  " + " ".join([say(standing, platoon=name, needs=score), *retries.lines]))
        rules += retries.rules
    return Ruled(lines, rules + rules_of_the_teams(table), {"test": due, "may_counterattack": may}, due or not die)
