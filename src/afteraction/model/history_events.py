"""The events that stand outside play: a log's beginning, moves through its history, notes, and sealed dice."""

from typing import Literal

from afteraction.model.limits import Hash, Name, Seq, Text
from afteraction.model.record import Record
from afteraction.model.scenario import Scenario


class DiceSetup(Record, frozen=True):
    """Where drawn dice come from: the operating system, a `seed`, or a secret whose SHA-256 is `seal`."""

    mode: Literal["table", "seeded", "sealed"]
    scheme: Literal["sha256-d6-1"] | None = None
    seed: Text | None = None
    seal: Hash | None = None


class Parent(Record, frozen=True):
    """The entry that a fork left from. Its first `batches` are copies, the first `sealed` of them with sealed dice."""

    hash: Hash
    seq: Seq
    batches: Seq
    sealed: Seq


class Started(Record, frozen=True, tag="started"):
    format: int
    revision: int
    scenario: Scenario
    dice: DiceSetup
    id: Name | None = None
    parent: Parent | None = None


class Undone(Record, frozen=True, tag="undone"):
    """Play goes on from the batch that ends at seq `to`."""

    to: Seq


class Redone(Record, frozen=True, tag="redone"):
    to: Seq


class Switched(Record, frozen=True, tag="switched"):
    to: Seq


class Proposed(Record, frozen=True, tag="proposed"):
    to: Seq
    side: Name


class Noted(Record, frozen=True, tag="noted"):
    about: Seq
    text: Text


class PhraseAdded(Record, frozen=True, tag="phrase-added"):
    side: Name
    text: Text


class SeedRevealed(Record, frozen=True, tag="seed-revealed"):
    secret: Hash


HistoryEvent = Started | Undone | Redone | Switched | Proposed | Noted | PhraseAdded | SeedRevealed
