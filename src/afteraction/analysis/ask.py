"""A ruling from plain facts, with no coordinates. The facts are set up as a small table, and its rule set answers."""

from typing import Any

from afteraction.analysis.forces import forces_of
from afteraction.analysis.small_table import small_table
from afteraction.engine.rule_set import RuleSet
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
    scenario = small_table(rule_set, forces_of(question), question)
    play = engine_for(scenario).play_from(initial(scenario))
    rule_set.begin(play)
    ruled = rule_set.questions[kind_of(question)](rule_set, play, question)
    cited = [rule_set.catalogue[rule] for rule in dict.fromkeys(ruled.rules)]
    texts = [f"{rule.citation()}: {rule.wording()}" for rule in cited]
    under = say("Answered under {rules}, revision {revision}.", rules=rule_set.id, revision=rule_set.revision)
    lines = (*map(printable, ruled.lines), "", *texts, under)
    return Reply(lines, {rule.id: rule.basis for rule in cited}, ruled.answer, ruled.legal)


def _rule_set_for(question: Question) -> RuleSet:
    kind = kind_of(question)
    having = [name for name in names() if kind in rule_set_named(name).questions]
    rule_set = rule_set_named(spelt_as(question.rules or having[0], names()), question.revision)
    if kind not in rule_set.questions:
        raise InputError(
            say(
                "`{kind}` cannot be asked under {rules}; it can under {others}",
                rules=rule_set.id,
                kind=kind,
                others=", ".join(having),
            )
        )
    return rule_set
