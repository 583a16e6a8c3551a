"""The working sheet of one call to `decide`, and the shape of a step that a phase module provides."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, NoReturn

from afteraction.model.breach import Fact, Finding
from afteraction.model.commands import Answer, Plain
from afteraction.model.decision import Decision, DecisionKind, Due, Purpose
from afteraction.model.events import Asked, PhaseEntered, PlayEvent
from afteraction.model.evolve import evolve
from afteraction.model.state import State
from afteraction.rules.machine import fire


class Unclear(Exception):
    """The move's effect is not clear, so that not even a ruling could let it stand."""


class Outcome:
    """The events of one command, the state after them, and the rules that it broke on the way."""

    __slots__ = ("events", "findings", "resolved", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[PlayEvent] = []
        self.findings: list[Finding] = []
        self.resolved: Plain | None = None  # the command as it is to be logged, if that differs

    def emit(self, event: PlayEvent) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def fire(self, trigger: str) -> None:
        self.emit(PhaseEntered(fire(self.state.phase, trigger), trigger, self.state.phase))

    def ask(self, kind: DecisionKind, side: str, purpose: Purpose | None = None, dice: Iterable[Due] = ()) -> None:
        decision = Decision(kind, side, purpose, tuple(dice))
        if decision != self.state.decision:
            self.emit(Asked(decision))

    def breach(self, rule: str, reason: str, **facts: Fact) -> None:
        self.findings.append(Finding(rule, reason, facts))

    def unclear(self, rule: str, reason: str, **facts: Fact) -> NoReturn:
        self.breach(rule, reason, **facts)
        raise Unclear


class Step(NamedTuple):
    """One decision.

    `open` asks it, or moves on if there is nothing to ask; it is called again after a correction.
    A handler whose events leave no decision open has its phase entered again, to go on from the state.
    `answers` maps each command type to its handler. `choices` lists legal answers.
    """

    open: Callable[[Outcome], None]
    answers: Mapping[type, Callable[[Outcome, Any], None]]
    default: Callable[[State], Answer]
    choices: Callable[[State], Iterable[Answer]]
