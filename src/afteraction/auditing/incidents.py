"""What a referee asks about in a log: breaches left standing, rulings, undos and assumed answers."""

from collections.abc import Iterator
from typing import Literal

from afteraction.engine.pending import alternative
from afteraction.engine.refusal import Breach
from afteraction.game.history import History
from afteraction.game.older_revisions import hinted
from afteraction.model import commands as c
from afteraction.model import events as e
from afteraction.model.errors import LogDamaged
from afteraction.model.finding import Finding
from afteraction.model.language import say
from afteraction.model.phases import Phase
from afteraction.model.record import Record

_KINDS: dict[type, Literal["breach", "ruling", "assumed", "undo"]] = {
    e.BreachStood: "breach",
    e.RulingMade: "ruling",
    e.AnswerAssumed: "assumed",
    e.Undone: "undo",
    e.Switched: "undo",
}


class Incident(Record, frozen=True):
    """`round` and `phase` are where play stood before it. `undone` is set if it is off the current line of play.

    `seq` is None for a move that was refused, and so never logged. `line` is its line in a record.
    `breaches` are in the language of the audit. They were made from `findings`, and from `allowed_in`, which is an
    older revision that allows the move.
    """

    kind: Literal["breach", "ruling", "assumed", "undo"]
    seq: int | None
    round: int
    phase: Phase
    command: c.Command
    breaches: tuple[Breach, ...] = ()
    undone: bool = False
    line: int | None = None
    findings: tuple[Finding, ...] = ()
    allowed_in: int | None = None


def worded_again(incident: Incident, history: History) -> tuple[Breach, ...]:
    """Its breaches, in the language now spoken."""
    pairs = zip(incident.findings, incident.breaches, strict=True)
    breaches = tuple(history.engine.breach(finding, breach.alternative) for finding, breach in pairs)
    return hinted(breaches, incident.allowed_in)


def incidents(history: History, *, with_alternatives: bool = False) -> Iterator[Incident]:
    current = {batch.first for batch in history.line}
    for batch in history.batches[1:]:
        marked = iter([command for command in batch.commands if command is not c.unwrapped(command)])
        undone = history.is_play(batch) and batch.first not in current
        for entry in batch.entries:
            if kind := _KINDS.get(type(entry.event)):
                state = history.state_at(entry.seq - 1)
                try:
                    command = c.unwrapped(batch.commands[0]) if kind == "undo" else next(marked)
                    findings: tuple[Finding, ...] = getattr(entry.event, "findings", ())
                    instead = None
                    if findings and with_alternatives:
                        instead = alternative(history.engine, state, c.unwrapped(command), findings)
                    breaches = tuple(history.engine.breach(finding, instead) for finding in findings)
                except (LookupError, StopIteration, TypeError):
                    raise LogDamaged(entry.seq, say("its event does not fit the commands of its batch")) from None
                yield Incident(kind, entry.seq, state.round, state.phase, command, breaches, undone, findings=findings)
