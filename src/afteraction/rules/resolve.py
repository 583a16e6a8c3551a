"""Turn what a player said into the commands that are logged: no `auto`, every route planned, every die drawn."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from afteraction.model import commands as c
from afteraction.model.breach import Finding, Refused
from afteraction.model.decision import Purpose
from afteraction.model.events import PlayEvent
from afteraction.model.state import State
from afteraction.rules.decide import judge, refusal
from afteraction.rules.motivation import shared_die
from afteraction.rules.pending import alternative
from afteraction.rules.steps import step_for

Draw = Callable[[int, Purpose, str, int], int]
"""A face for a round, a purpose, whose die it is, and how many such dice came before it."""

_CLOSED_BY_A_ROLL = ("charge", "allocate", "weapon", "take", "withdraw", "fire", "sacrifice")
_ONE_TEAM_AT_A_TIME = (c.Charge, c.Take, c.Move)


class Resolved(NamedTuple):
    commands: list[c.Command]
    events: list[PlayEvent]
    state: State


def resolve(state: State, command: c.Command, draw: Draw, sealed: bool = False) -> Resolved:
    """Everything that one submission comes to."""
    commands: list[c.Command] = []
    events: list[PlayEvent] = []
    plain, start = c.unwrapped(command), state

    def apply(answer: c.Plain, wrapper: c.Command | None) -> None:
        nonlocal state
        if isinstance(answer, c.Roll):
            answer = c.Roll(answer.dice) if answer.dice else drawn(state, draw)
        outcome = judge(state, _wrapped(answer, wrapper), sealed)
        # Only a move that did break a rule is marked as left standing.
        needless = isinstance(wrapper, c.LetStand) and not outcome.findings
        commands.append(_wrapped(outcome.resolved or answer, None if needless else wrapper))
        events.extend(outcome.events)
        state = outcome.state

    if isinstance(plain, c.Auto):
        if state.decision is None:
            raise refusal(state, plain, [Finding("sequence", "ended", {})], rulable=False)
        step = step_for(state.decision)
        while isinstance(plain := step.default(state), _ONE_TEAM_AT_A_TIME):
            apply(plain, None)
            if state.decision and state.decision.dice:
                return Resolved(commands, events, state)  # a vehicle has met difficult ground, and its owner rolls
    elif isinstance(plain, c.Roll):
        while state.decision and state.decision.kind in _CLOSED_BY_A_ROLL:
            answer = step_for(state.decision).default(state)
            apply(answer, c.Assumed(answer))
    try:
        apply(plain, command)
    except Refused as refused:
        if state is start or (state.decision and state.decision.dice):
            raise
        # The assumed answers go with the refused roll, so the alternative must suit the table before them.
        instead = alternative(start, plain)
        raise Refused(tuple(replace(b, alternative=instead) for b in refused.breaches), refused.rulable) from None
    return Resolved(commands, events, state)


def drawn(state: State, draw: Draw) -> c.Roll:
    """The open roll, made by the engine. Where no die is due, the one that a needless Motivation test would take."""
    decision = state.decision
    purpose = decision.purpose if decision and decision.purpose else "motivation"
    earlier, dice = list(state.rolled), []
    for die in decision.dice if decision and decision.dice else [shared_die(state)]:
        dice.append(c.Die(draw(state.round, purpose, die.key, earlier.count((purpose, die.key)))))
        earlier.append((purpose, die.key))
    return c.Roll(tuple(dice), drawn=True)


def _wrapped(command: c.Plain, wrapper: c.Command | None) -> c.Command:
    return replace(wrapper, command=command) if isinstance(wrapper, c.Ruling | c.LetStand | c.Assumed) else command
