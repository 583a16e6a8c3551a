"""What the rule sets hold: their rules, and their ready-made teams."""

from typing import Any

from msgspec import Struct

from afteraction.engine.rule import Basis, Rule
from afteraction.model.errors import unknown
from afteraction.model.language import say
from afteraction.model.scenario import Revision
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL, every_rule, names, rule_set_named
from afteraction.scenario.typed_values import spelt_as


class RulesQuery(Struct, forbid_unknown_fields=True):
    """`id` names one rule or a group, such as `charge`. By default, all are listed.

    With `rules`, they are those of that rule set alone.
    """

    id: str = ""
    rules: str | None = None


class RuleText(Struct):
    basis: Basis
    text: str
    caveat: str


class ProfilesQuery(Struct, forbid_unknown_fields=True):
    rules: str = USUAL
    units: Units = "in"
    revision: Revision | None = None


def rules_named(query: RulesQuery) -> list[Rule]:
    known = rule_set_named(spelt_as(query.rules, names())).catalogue if query.rules else every_rule()
    name = query.id.strip().lower()
    chosen = [rule for rule in known.values() if not name or name in _names(rule.id)]
    # An id may begin with its rule set's name, which need not be typed.
    chosen = chosen or [rule for rule in known.values() if name in _names(_without_its_rule_set(rule.id))]
    if not chosen:
        raise unknown("rule", query.id, known)
    return chosen


def _without_its_rule_set(rule: str) -> str:
    first, _, rest = rule.partition(".")
    return rest if first in names() else rule


def _names(rule: str) -> list[str]:
    parts = rule.split(".")
    groups = [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
    return [*groups, rule.removeprefix("special.")]


def rule_text(rule: Rule) -> RuleText:
    return RuleText(rule.basis, say(rule.text), say(rule.caveat) if rule.caveat else "")


def rules(query: RulesQuery) -> dict[str, RuleText]:
    """By id."""
    return {rule.id: rule_text(rule) for rule in rules_named(query)}


def profiles(query: ProfilesQuery) -> dict[str, dict[str, Any]]:
    """By name, each as a scenario would spell it out."""
    return rule_set_named(query.rules, query.revision).profiles(query.units)
