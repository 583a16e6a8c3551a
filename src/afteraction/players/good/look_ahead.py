"""The value of a state on a small table, by trying every throw and every listed choice for some rounds ahead."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from math import prod

from msgspec.structs import replace

from afteraction.engine.decide import judge
from afteraction.engine.driver import Engine
from afteraction.engine.pending import pending
from afteraction.model.commands import Answer, Die, Roll
from afteraction.model.decision import Due
from afteraction.model.limits import ROUNDS
from afteraction.model.state import State
from afteraction.players.alike_faces import alike_faces
from afteraction.players.good.estimate import estimate
from afteraction.players.good.sense import Sense
from afteraction.players.good.value import final_value, sign

WEIGHED = ("allocate", "weapon", "respond", "sacrifice", "consolidate")
"""The decisions whose listed choices are compared. The others are made by rule of thumb."""

_MOST_REMEMBERED = 15_000
_MOST_DICE = 7
_AFTER_THE_FIGHTING = ("Motivation", "Counterattack", "BreakOff", "Consolidate", "Morale", "Ended")


class _Point:
    """A state in which play waits, with what it leads to, and its value by the number of rounds looked ahead."""

    __slots__ = ("onward", "state", "values")

    def __init__(self, state: State) -> None:
        self.state = state
        self.onward: list[tuple[float, _Point]] | None = None
        self.values: dict[int, float] = {}


class LookAhead:
    """What it remembers saves time, and changes no value."""

    def __init__(self, engine: Engine, sense: Sense, by_rule_of_thumb: Callable[[State], Answer]) -> None:
        self._engine = engine
        self._sense = sense
        self._by_rule_of_thumb = by_rule_of_thumb
        self._points: dict[State, _Point] = {}

    def value(self, state: State, rounds: int) -> float:
        """For the attacker. After so many more rounds have begun, the next is only estimated."""
        if len(self._points) > _MOST_REMEMBERED:
            self._points.clear()
        return self._value(self._point(state), rounds)

    def _point(self, state: State) -> _Point:
        key = _what_still_matters(state)
        if key not in self._points:
            self._points[key] = _Point(state)
        return self._points[key]

    def _value(self, point: _Point, rounds: int) -> float:
        if rounds not in point.values:
            point.values[rounds] = self._worked_out(point, rounds)
        return point.values[rounds]

    def _worked_out(self, point: _Point, rounds: int) -> float:
        state = point.state
        if not state.decision:
            return final_value(state)
        if state.decision.kind == "fire" or len(state.decision.dice) > _MOST_DICE:
            return estimate(self._engine, self._sense, state)  # there are too many throws to try
        if _opens_a_round(state):
            # A Breakthrough draws Defensive Fire, which has too many throws to try.
            if not rounds or state.breaking_through:
                return estimate(self._engine, self._sense, state)
            rounds -= 1
        if point.onward is None:
            point.onward = [(chance, self._point(after)) for chance, after in self._following(state)]
        values = [(chance, self._value(after, rounds)) for chance, after in point.onward]
        if state.decision.dice:
            return sum(chance * value for chance, value in values)
        chooser = sign(state, state.decision.side)
        return chooser * max(chooser * value for _, value in values)

    def _following(self, state: State) -> Iterator[tuple[float, State]]:
        waiting = pending(self._engine, state)
        assert waiting
        if waiting.dice:
            for chance, roll in _throws(state, waiting.dice):
                yield chance, judge(self._engine, state, roll).state
        elif waiting.kind in WEIGHED:
            yield from ((1, judge(self._engine, state, choice).state) for choice in waiting.choices)
        else:
            decision = state.decision
            while state.decision == decision:
                state = judge(self._engine, state, self._by_rule_of_thumb(state)).state
            yield 1, state


def _opens_a_round(state: State) -> bool:
    return state.decision is not None and state.decision.kind == "charge" and not state.moved


def _what_still_matters(state: State) -> State:
    """As a key. Once the fighting is over, all that counts of the hits is whether there were any."""
    is_ordinary = state.breakthrough is None and 2 < state.round < ROUNDS - 10
    key = replace(state, scenario=None, rolled=(), round=3 if is_ordinary else state.round)
    if not state.scenario.options.breakthrough:
        key = replace(key, fought=())
    if state.phase in _AFTER_THE_FIGHTING:
        key = replace(key, hits=bool(state.hits), vacated=(), routes=state.routes if state.moved else ())
    return key


def _throws(state: State, dice: tuple[Due, ...]) -> Iterator[tuple[float, Roll]]:
    """One for each way in which the dice can succeed and fail."""
    for faces in product(*(Counter(alike_faces(state, die)).items() for die in dice)):
        chance = prod(count / 6 for _, count in faces)
        yield chance, Roll(tuple(Die(face) for face, _ in faces), drawn=True)
