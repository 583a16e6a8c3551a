"""A ruling from plain facts, with no coordinates. The facts are set up as a small table, and its rule set answers."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from afteraction.analysis.forces import forces_of
from afteraction.analysis.small_table import small_table
from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.game.engines import engine_for
from afteraction.model.errors import InputError
from afteraction.model.language import printable, say
from afteraction.model.questions import Question, kind_of
from afteraction.model.record import Record
from afteraction.model.state import initial
from afteraction.rules.registry import names, rule_set_named
from afteraction.scenario.typed_values import spelt_as


class Reply(Record, frozen=True, omit_defaults=False):
    """`lines` are to be read aloud, and `answer` is the same as data. `legal` is false if what was proposed is not."""

    lines: tuple[str, ...]
    rules: dict[str, str]
    answer: dict[str, Any]
    legal: bool = True


def ask(question: Question) -> Reply:
    rule_set = _rule_set_for(question)
    ruled = _ruled(rule_set, question)
    cited = [rule_set.catalogue[rule] for rule in dict.fromkeys(ruled.rules)]
    texts = [f"{rule.citation()}: {rule.wording()}" for rule in cited]
    under = say("Answered under {rules}, revision {revision}.", rules=rule_set.called(), revision=rule_set.revision)
    lines = (*map(printable, ruled.lines), "", *texts, under)
    return Reply(lines, {rule.id: rule.basis for rule in cited}, ruled.answer, ruled.legal)


def _ruled(rule_set: RuleSet, question: Question) -> Ruled:
    kind = kind_of(question)
    if sentence := rule_set.asking.steps_not_played.get(kind):
        return Ruled([say(sentence)], [], {"test": False, "needs": None, "passed": True})
    for fact in _facts_given(question):
        if fact in rule_set.asking.facts_not_played:
            raise InputError(
                say("`{fact}` is not part of the rules {rules}; leave it out", fact=fact, rules=rule_set.id)
            )
    scenario = small_table(rule_set, forces_of(question, rule_set.asking.scores.get(kind)), question)
    play = engine_for(scenario).play_from(initial(scenario))
    rule_set.begin(play)
    return rule_set.questions[kind](rule_set, play, question)


def _facts_given(facts: object) -> Iterator[str]:
    """The names of those, at any depth, that are not left as they are by default."""
    if isinstance(facts, Struct):
        for field in fields(facts):
            if (value := getattr(facts, field.name)) != field.default:
                yield field.name
                yield from _facts_given(value)
    elif isinstance(facts, tuple | dict):
        for part in facts.values() if isinstance(facts, dict) else facts:
            yield from _facts_given(part)


def _rule_set_for(question: Question) -> RuleSet:
    kind = kind_of(question)
    having = [name for name in names() if kind in rule_set_named(name).questions]
    rule_set = rule_set_named(spelt_as(question.rules or having[0], names()), question.revision)
    if kind not in rule_set.questions and kind not in rule_set.asking.steps_not_played:
        raise InputError(
            say(
                "`{kind}` cannot be asked under {rules}; it can under {others}",
                rules=rule_set.id,
                kind=kind,
                others=", ".join(having),
            )
        )
    return rule_set
