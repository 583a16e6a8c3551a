"""A rule set as a value: all that the rest of the package may know about an edition."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from afteraction.engine import procedure
from afteraction.engine.graph import Graph
from afteraction.engine.lookups import Lookups
from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import SpecialRule, Table
from afteraction.model.cached import cached
from afteraction.model.decision import Decision, DecisionKind, Purpose
from afteraction.model.effects import HouseRule
from afteraction.model.events import Event, Range
from afteraction.model.finding import Fact, Finding
from afteraction.model.language import by_name, printable, say
from afteraction.model.names import NAMELESS, Names
from afteraction.model.options import Options
from afteraction.model.phases import Phase
from afteraction.model.scenario import Scenario
from afteraction.model.units import RULE_INCH, Units, show

Stake = Literal[
    "rolls",
    "can-be-hit",
    "wins",
    "launch",
    "assaulting",
    "defending",
    "must-break-off",
    "takes-position",
    "caught",
    "consolidates",
    "breakthrough",
    "special-rule",
]

_LENGTHS = frozenset({"distance", "limit", "length", "shortest", "depth", "gap", "width", "before", "nearest"})
"""The facts of a breach that are shown in the game's units."""


class Measurement(NamedTuple):
    """A range that a rule compared with a limit, and what was at stake."""

    rule: Rule
    stake: Stake
    range: Range | None
    limit: int


class Ruled(NamedTuple):
    """The answer to a question, in words and as data, with the ids of the rules that it rests on."""

    lines: list[str]
    rules: list[str]
    answer: dict[str, Any]
    legal: bool = True


class Asking(NamedTuple):
    """The terms in which questions are put to a rule set."""

    scores: Mapping[str, str] = {}
    """By kind of question, the platoon's score that settles it, where that is not plain Skill or Motivation."""
    facts_not_played: tuple[str, ...] = ()
    """Those that belong to other rules, and are refused by name."""
    steps_not_played: Mapping[str, str] = {}
    """By kind of question, the sentence that says that these rules have no such step."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet:
    """A revision is another value with the same `id`, whose preset turns on more options."""

    id: str
    name: str = ""
    revision: int
    graph: Graph

    begin: Callable[[Play], None]
    """Opens the first round, and enters a phase."""
    phases: Mapping[Phase, Callable[[Play], None]]
    """The work of each phase. It asks for something, or ends the phase."""
    decisions: Mapping[DecisionKind, DecisionPoint]
    rolls: Mapping[Purpose, DecisionPoint]

    distances: Mapping[str, float]
    """By name, in the rulebook's inches."""
    preset: Callable[[int], Options]
    """The usual options, given what one of those inches measures."""

    rules: tuple[Rule, ...]
    reasons: Mapping[str, str]
    """The sentence for each way of breaking a rule."""
    special_rules: tuple[SpecialRule, ...] = ()
    takes_house_rules: bool = False

    option_groups: Mapping[str, str] = field(default_factory=dict)
    """The options that turn a whole group of rules off, each with its title."""
    profiles: Callable[[Units], dict[str, dict[str, Any]]] = lambda units: {}
    """The ready-made teams, as a scenario file would give them."""
    vehicle_weapons: Callable[[Units], dict[str, dict[str, Any]]] = lambda units: {}
    """Those that the books name without their figures."""
    unused_figures: tuple[str, ...] = ()
    """The keys of a weapon that it has no use for, and drops from a line copied out of a book."""
    keys_not_played: tuple[str, ...] = ()
    """Those of a platoon, team or weapon in a scenario file that belong to other rules, and are refused by name."""
    options_not_played: tuple[str, ...] = ()
    values_not_played: tuple[str, ...] = ()
    """The kinds of ground and the statuses that it refuses."""
    always_in_play: tuple[str, ...] = ()
    """The groups of rules that it has with no option to turn them off, by the names of other rule sets' options."""
    takes_any_score: bool = False
    """Whether Skill and Motivation may be scores that have no word."""
    with_usual_figures: Callable[[dict[str, Any]], dict[str, Any]] = lambda team: team
    """A team of a scenario file, with whatever goes without saying filled in."""
    check_scenario: Callable[[Scenario], None] = lambda scenario: None
    """Raises `InputError` for what this rule set cannot play."""
    why_not_asked: Mapping[type, Callable[[Table, Any], list[Finding]]] = field(default_factory=dict)
    """For commands whose decision is opened only if some answer is legal: why this one is not."""
    measurements: Callable[[Table, Event, int], Iterable[Measurement]] = lambda table, event, margin: ()
    """Those that settled an event. It may leave out any that are farther than a margin from their limit."""
    lookups: Lookups = field(default_factory=Lookups)
    questions: Mapping[str, Callable[["RuleSet", Table, Any], Ruled]] = field(default_factory=dict)
    """What `ask` may put to it, by kind. Each gets a table with the question's facts, as the charge closes."""
    asking: Asking = field(default_factory=Asking)

    def called(self) -> str:
        return say(self.name) if self.name and by_name() else self.id

    def decision_point(self, decision: Decision) -> DecisionPoint:
        return self.rolls[decision.purpose] if decision.purpose else self.decisions[decision.kind]

    @cached
    def special_named(self) -> dict[str, SpecialRule]:
        return {special.name: special for special in self.special_rules}

    @cached
    def catalogue(self) -> dict[str, Rule]:
        """Its rules, by id."""
        specials = [special.rule for special in self.special_rules]
        return {rule.id: rule for rule in (*self.rules, *specials, *procedure.RULES)}

    def specials_in(self, scenario: Scenario) -> dict[str, SpecialRule]:
        """The rule set's own, and the scenario's house rules."""
        house = {name: _as_special_rule(name, rule) for name, rule in scenario.specials.items()}
        return self.special_named | house if house else self.special_named

    def catalogue_in(self, scenario: Scenario) -> dict[str, Rule]:
        """Every rule that a game of this scenario may cite, by its id."""
        if not scenario.specials:
            return self.catalogue
        return self.catalogue | {special.rule.id: special.rule for special in self.specials_in(scenario).values()}

    def measured_in(self, units: Units) -> dict[str, int]:
        """The distances, in micrometres."""
        return {name: round(inches * RULE_INCH[units]) for name, inches in self.distances.items()}

    def message(self, finding: Finding, units: Units, names: Names = NAMELESS) -> str:
        sentence = self.reasons.get(finding.reason) or procedure.REASONS[finding.reason]
        return say(sentence, **{name: _in_words(name, fact, units, names) for name, fact in finding.facts.items()})


def _as_special_rule(name: str, house: HouseRule) -> SpecialRule:
    return SpecialRule(Rule(f"special.{name}", "house", _as_template(house.text), name=_as_template(name)), house)


def _as_template(text: str) -> str:
    """These braces are the players' own."""
    return printable(text).replace("{", "{{").replace("}", "}}")


def _in_words(name: str, fact: Fact, units: Units, names: Names) -> str:
    if isinstance(fact, dict):
        return ", ".join(f"{names.team(team)} ({show(far, units)})" for team, far in fact.items()) or say("none")
    if isinstance(fact, tuple):
        return ", ".join(names.of_fact(name, one) for one in fact) or say("none")
    if isinstance(fact, str):
        return names.of_fact(name, fact)
    return show(fact, units) if name in _LENGTHS else str(fact)
