"""What the rule sets hold: their rules, and their ready-made teams."""

from typing import Any

from msgspec import Struct

from afteraction.engine.rule import Basis, Rule
from afteraction.model.errors import unknown
from afteraction.model.language import say
from afteraction.model.scenario import Revision
from afteraction.model.units import Units
from afteraction.rules.registry import USUAL, every_rule, rule_set_named


class RulesQuery(Struct, forbid_unknown_fields=True):
    """`id` names one rule or a group, such as `charge`. By default, all are listed."""

    id: str = ""


class RuleText(Struct):
    basis: Basis
    text: str
    caveat: str


class ProfilesQuery(Struct, forbid_unknown_fields=True):
    rules: str = USUAL
    units: Units = "in"
    revision: Revision | None = None


def rules_named(query: RulesQuery) -> list[Rule]:
    known = every_rule()
    name = query.id.strip().lower()
    chosen = [rule for rule in known.values() if not name or name in _names(rule)]
    if not chosen:
        raise unknown("rule", query.id, known)
    return chosen


def _names(rule: Rule) -> tuple[str, ...]:
    group = rule.id.split(".")[0]
    return rule.id, group, rule.id.removeprefix("special.")


def rule_text(rule: Rule) -> RuleText:
    return RuleText(rule.basis, say(rule.text), say(rule.caveat) if rule.caveat else "")


def rules(query: RulesQuery) -> dict[str, RuleText]:
    """By id."""
    return {rule.id: rule_text(rule) for rule in rules_named(query)}


def profiles(query: ProfilesQuery) -> dict[str, dict[str, Any]]:
    """By name, each as a scenario would spell it out."""
    return rule_set_named(query.rules, query.revision).profiles(query.units)
