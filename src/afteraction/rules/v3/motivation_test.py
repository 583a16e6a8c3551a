"""One Motivation test, whatever it is for, with any re-roll and any sacrifice that may follow it."""

from typing import NamedTuple

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import Roll
from afteraction.model.decision import Due, Purpose, Test
from afteraction.model.events import MotivationTested, RetryOffered
from afteraction.model.language import mark
from afteraction.model.state import MotivationTest, State
from afteraction.model.teams import MOTIVATION
from afteraction.rules.shared.dice import passes, throw
from afteraction.rules.v3.special import komissar


class Occasion(NamedTuple):
    """What a test is taken for, what its die is called, and the rule that asks for it."""

    test: Test
    purpose: Purpose
    rule: Rule


def one_die_for(state: State, name: str, platoons: tuple[str, ...], rule: str | None = None) -> Due:
    """Each platoon compares it with its own Motivation."""
    serves = tuple((platoon, MOTIVATION[state.scenario.platoon[platoon].motivation]) for platoon in platoons)
    return Due(name, min((needs for _, needs in serves), default=1), serves=serves, rule=rule)


def take_test(play: Play, occasion: Occasion, die: Due) -> MotivationTest | None:
    """The result, or None if something has been asked first. The phase calls this again after each answer."""
    test = play.state.test
    if test and not test.retries and may_re_roll(play, test.failed, occasion.test):
        play.emit(RetryOffered(test.failed, RE_ROLL.id))
        test = play.state.test
    if test and test.owed:
        retry = test.retries[-1]
        die = one_die_for(play.state, die.name, retry.platoons, retry.rule)
    if test is None or test.owed:
        first_platoon, _ = die.serves[0]
        play.ask_for_dice(play.scenario.platoon[first_platoon].side, occasion.purpose, [die])
        return None
    if offers := komissar.offers(play):
        play.ask("sacrifice", play.scenario.side_of[offers[0].komissar.id])
        return None
    return test


def roll_test(play: Play, occasion: Occasion, roll: Roll) -> None:
    before = play.state.test or MotivationTest((), ())
    rule = _rule_of_the_die(before, occasion)
    (thrown,) = throw(play, rule, roll)
    results = dict.fromkeys(before.passed, True) | dict.fromkeys(before.failed, False)
    for platoon, needs in thrown.die.serves:
        results[platoon] = passes(thrown.face, needs)
    tested = [platoon for platoon in play.scenario.platoon if platoon in results]
    passed = tuple(platoon for platoon in tested if results[platoon])
    failed = tuple(platoon for platoon in tested if not results[platoon])
    play.emit(MotivationTested(passed, failed, rule.id, occasion.test))
    if before.owed and (holder := before.retries[-1].holder):
        komissar.check_mutiny(play, play.state.team(holder), thrown.face)


def _rule_of_the_die(test: MotivationTest, occasion: Occasion) -> Rule:
    if not test.owed:
        return occasion.rule
    return komissar.KOMISSAR.rule if test.retries[-1].holder else RE_ROLL


RE_ROLL = Rule(
    "motivation.re-roll",
    "secondary",
    mark(
        "A company commander, or British Bulldog for a counterattack, re-rolls a failed test once. The new die "
        "serves every platoon that failed, and those that passed keep their pass."
    ),
)


def may_re_roll(table: Table, failed: tuple[str, ...], test: Test) -> bool:
    if not table.options.re_rolls:
        return False
    for team in table.state.present(failed):
        if any(test in special.effects.re_roll for special in table.changing(team, "re_roll")):
            return True
    return False
