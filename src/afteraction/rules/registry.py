"""The one registry of rule sets, by name and revision."""

from afteraction.engine.rule import Rule
from afteraction.engine.rule_set import RuleSet
from afteraction.model.errors import InputError, quoted, unknown
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.rules.v3 import rule_sets as v3
from afteraction.rules.v4 import rule_set as v4

RULE_SETS: list[RuleSet] = [v3.CORE, v3.FULL, v3.REVISED_CORE, v3.REVISED_FULL, v4.RULE_SET]

USUAL = v3.CORE.id
"""For a scenario that names none."""

FOR_ARMIES = v4.RULE_SET.id
"""The one that plays the teams of army files."""


def names() -> tuple[str, ...]:
    return tuple(dict.fromkeys(rule_set.id for rule_set in RULE_SETS))


def revisions(name: str) -> list[RuleSet]:
    """Oldest first."""
    found = [rule_set for rule_set in RULE_SETS if rule_set.id == name]
    if not found:
        raise unknown("rule set", name, names())
    return sorted(found, key=lambda rule_set: rule_set.revision)


def rule_set_named(name: str, revision: int | None = None) -> RuleSet:
    """By default, its newest revision."""
    for rule_set in RULE_SETS:
        if rule_set.id == name and rule_set.revision == revision:
            return rule_set
    known = revisions(name)
    newest = known[-1]
    if revision is None:
        return newest
    if revision > newest.revision:
        raise InputError(
            say(
                "revision {revision} of the rules {name} is newer than this version of afteraction, which plays up "
                "to revision {newest}",
                revision=revision,
                name=quoted(name),
                newest=newest.revision,
            )
        )
    raise InputError(
        say(
            "the rules {name} have no revision {revision}; the first is {first}",
            name=quoted(name),
            revision=revision,
            first=known[0].revision,
        )
    )


def rule_set_of(scenario: Scenario) -> RuleSet:
    return rule_set_named(scenario.rules, scenario.revision)


def every_rule() -> dict[str, Rule]:
    """Those of every rule set, by id."""
    rules: dict[str, Rule] = {}
    for name in names():
        rules |= rule_set_named(name).catalogue
    return rules
