"""The open decision, with its legal answers."""

from collections.abc import Iterable

from afteraction.model.breach import Finding
from afteraction.model.cached import cached
from afteraction.model.commands import Answer, Charge, HistoryCommand, Move, Plain, Roll, Take
from afteraction.model.decision import Decision, DecisionKind, Due, Purpose
from afteraction.model.state import State
from afteraction.rules.steps import step_for


class Pending:
    """Who must decide what. `default` and `choices` are worked out when first read."""

    def __init__(self, state: State, decision: Decision) -> None:
        self._state, self._step = state, step_for(decision)
        self.kind: DecisionKind = decision.kind
        self.side: str = decision.side
        self.purpose: Purpose | None = decision.purpose
        self.dice: tuple[Due, ...] = decision.dice

    @cached
    def default(self) -> Answer:
        """What default play would do next. Always legal."""
        return self._step.default(self._state)

    @cached
    def choices(self) -> tuple[Answer, ...]:
        """Legal answers, the default among them. Typed routes and dice are legal too, but too many to list."""
        listed = tuple(self._step.choices(self._state))
        default = self.default
        same = Charge(default.team, default.enemy) if isinstance(default, Charge) else default
        return listed if same in listed else (default, *listed)

    def __repr__(self) -> str:
        dice = f" {len(self.dice)} for {self.purpose}" if self.dice else ""
        return f"<Pending: {self.side} to {self.kind}{dice}>"


def pending(state: State) -> Pending | None:
    return Pending(state, state.decision) if state.decision else None


def alternative(state: State, command: Plain, findings: Iterable[Finding] = ()) -> Answer | None:
    """A legal command that is as like the refused one as may be."""
    waiting = pending(state)
    if waiting is None or isinstance(command, HistoryCommand):
        return None
    if isinstance(command, Roll) and waiting.dice and all(finding.rule != "dice.sealed" for finding in findings):
        names = [die.name for die in waiting.dice]
        due = tuple(die for die in command.dice if die.team in names and isinstance(die.face, int))
        if sorted(die.team or "" for die in due) == sorted(names):
            return Roll(due)
    if isinstance(command, Charge | Move | Take):
        own = [
            choice for choice in waiting.choices if isinstance(choice, type(command)) and choice.team == command.team
        ]
        enemy = getattr(command, "enemy", None)
        if own:
            return next((choice for choice in own if getattr(choice, "enemy", None) == enemy), own[0])
    default = waiting.default
    return Charge(default.team, default.enemy) if isinstance(default, Charge) and default.route else default
