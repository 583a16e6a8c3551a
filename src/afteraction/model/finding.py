"""A broken rule, as a log keeps it."""

from afteraction.model.record import Record

Fact = int | str | tuple[str, ...] | dict[str, int]
"""A number, a name, some names, or some teams with a distance each."""


class Finding(Record, frozen=True):
    """What a log keeps of a breach: no sentence, and nothing that depends on default play."""

    rule: str
    reason: str
    facts: dict[str, Fact]
