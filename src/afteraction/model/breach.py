"""A broken rule, as data."""

from typing import Any

from afteraction.model.catalogue import RULES
from afteraction.model.commands import Command
from afteraction.model.errors import AfteractionError
from afteraction.model.language import say
from afteraction.model.reasons import LENGTHS, REASONS
from afteraction.model.record import Record
from afteraction.model.rule import Basis
from afteraction.model.units import Units, show

Fact = int | str | tuple[str, ...] | dict[str, int]
"""A number, a name, some names, or some teams with a distance each."""


class Finding(Record, frozen=True):
    """What a log keeps of a breach: no sentence, and nothing that depends on default play."""

    rule: str
    reason: str
    facts: dict[str, Fact]

    def message(self, units: Units) -> str:
        facts = {name: _worded(name, fact, units) for name, fact in self.facts.items()}
        return say(REASONS[self.reason], **facts)

    def breach(self, units: Units, alternative: Command | None = None) -> "Breach":
        return Breach(self.rule, RULES[self.rule].basis, self.message(units), self.facts, alternative)


def _worded(name: str, fact: Any, units: Units) -> str:
    if isinstance(fact, dict):
        fact = tuple(f"{team} ({show(distance, units)})" for team, distance in fact.items())
    if isinstance(fact, tuple):
        return ", ".join(fact) or say("none")
    return show(fact, units) if name in LENGTHS else str(fact)


class Breach(Record, frozen=True):
    """The rule, the numbers (lengths in micrometres) and a command that would have been legal."""

    rule: str
    basis: Basis
    message: str
    facts: dict[str, Fact]
    alternative: Command | None


class Refused(AfteractionError):
    """A move that breaks a rule. It changed nothing. `rulable` says whether a ruling could let it stand."""

    def __init__(self, breaches: tuple[Breach, ...], rulable: bool) -> None:
        super().__init__(breaches, rulable)
        self.breaches, self.rulable = breaches, rulable
        self.place = ""

    @property
    def breach(self) -> Breach:
        """The first rule broken."""
        return self.breaches[0]

    def __str__(self) -> str:
        text = " ".join(f"{breach.message} [{breach.rule}, {breach.basis}]" for breach in self.breaches)
        return f"{self.place}: {text}" if self.place else text
