"""Play assaults out by default play, on the engine's own rules, remembering what has been worked out before."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from afteraction.engine.decide import judge
from afteraction.engine.driver import Engine
from afteraction.model.commands import Die, Roll
from afteraction.model.decision import Due
from afteraction.model.state import State
from afteraction.rules.registry import rule_set_of
from afteraction.rules.shared.dice import result

MOST_REMEMBERED = 60_000

_MOVING = ("charge", "withdraw", "consolidate")


class Result(NamedTuple):
    """`losses` are by side, the attacker's first, counted from the scenario's own start."""

    winner: str | None
    losses: tuple[int, ...]
    rounds: int


def alike_faces(state: State, die: Due) -> tuple[int, ...]:
    """For each face from 1 to 6, the lowest face that has the same effect."""
    ones_matter = rule_set_of(state.scenario).lookups.ones_matter(state)

    def effect(face: int) -> object:
        return result(die, face), [face >= needs for _, needs in die.serves], ones_matter and face == 1

    effects = [effect(face) for face in range(1, 7)]
    return tuple(effects.index(one) + 1 for one in effects)


def rolled(engine: Engine, state: State, faces: tuple[int, ...]) -> State:
    return judge(engine, state, Roll(tuple(map(Die, faces)), drawn=True)).state


def defaults(engine: Engine, state: State) -> Iterator[State]:
    """This state, and each that default play leads to before the next dice."""
    yield state
    while state.decision and not state.decision.dice:
        state = judge(engine, state, engine.default_answer(state)).state
        yield state


class Stop:
    """Where play waits for dice, or has ended."""

    __slots__ = ("faces", "onward", "result", "state")

    def __init__(self, state: State) -> None:
        self.state = state
        self.onward: dict[tuple[int, ...], Stop] = {}
        self.faces = [alike_faces(state, die) for die in state.decision.dice] if state.decision else []
        self.result = None if state.decision else _result(state)

    def throw(self, dice: Random) -> tuple[int, ...]:
        chance = dice.random  # the one method whose sequence Python promises to keep
        return tuple([alike[int(chance() * 6)] for alike in self.faces])


def _result(state: State) -> Result:
    scenario = state.scenario
    lost = [
        scenario.side_of[was.id]
        for was, now in zip(scenario.teams, state.teams, strict=True)
        if was.living and not now.living
    ]
    return Result(state.winner, tuple(map(lost.count, scenario.sides)), state.round)


def _without_its_past(state: State) -> State:
    """Before the first move of a phase, how the table came to be as it is no longer matters."""
    fought = state.fought if state.scenario.options.breakthrough else ()
    return replace(state, scenario=None, hits=(), rolled=(), vacated=(), passed=None, routes=(), fought=fought)


class Playouts:
    """Default play is deterministic, so the same dice at the same point, or the same table, need no second look."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._tables: dict[State, Stop] = {}
        self._remembered = 0

    def next_stop(self, state: State) -> Stop:
        tables = []
        for state in defaults(self._engine, state):  # noqa: B020 - the last one is wanted
            if state.decision and state.decision.kind in _MOVING and not state.moved:
                table = _without_its_past(state)
                if found := self._tables.get(table):
                    break
                tables.append(table)
        else:
            found = Stop(state)
        if self._remembered < MOST_REMEMBERED:
            self._remembered += 1
            self._tables.update(dict.fromkeys(tables, found))
        return found

    def play(self, stop: Stop, dice: Random) -> Result:
        while not stop.result:
            faces = stop.throw(dice)
            if not (following := stop.onward.get(faces)):
                following = self.next_stop(rolled(self._engine, stop.state, faces))
                if self._remembered < MOST_REMEMBERED:
                    stop.onward[faces] = following
            stop = following
        return stop.result
