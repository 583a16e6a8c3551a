"""A move that is refused, and the rules that it breaks."""

from afteraction.engine.rule import Basis
from afteraction.model.commands import Command
from afteraction.model.errors import AfteractionError
from afteraction.model.finding import Fact, Finding
from afteraction.model.record import Record


class Breach(Record, frozen=True):
    """The rule, the numbers (lengths in micrometres) and a command that would have been legal."""

    rule: str
    basis: Basis
    message: str
    facts: dict[str, Fact]
    alternative: Command | None


class Refused(AfteractionError):
    """A move that breaks a rule. It changed nothing. `rulable` says whether a ruling could let it stand."""

    def __init__(self, breaches: tuple[Breach, ...], rulable: bool, findings: tuple[Finding, ...] = ()) -> None:
        super().__init__(breaches, rulable)
        self.breaches, self.rulable = breaches, rulable
        self.findings = findings  # the breaches as a log would keep them, to word in another language
        self.place = ""

    @property
    def breach(self) -> Breach:
        """The first rule broken."""
        return self.breaches[0]

    def __str__(self) -> str:
        text = " ".join(f"{breach.message} [{breach.rule}, {breach.basis}]" for breach in self.breaches)
        return f"{self.place}: {text}" if self.place else text
