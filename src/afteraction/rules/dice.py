"""Match the dice that were given with the dice that were due, and read them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal

from afteraction.model.commands import Answer, Face, Roll
from afteraction.model.decision import Due, Purpose
from afteraction.model.events import DiceRolled, Effect, Thrown
from afteraction.model.state import State
from afteraction.rules.outcome import Outcome, Step

_SAVE_WORDS = ("saved", "bailed", "destroyed")
_TEST_WORDS = ("pass", "fail")
_WORDS: dict[Purpose, tuple[str, ...]] = {
    "hit": ("hit", "miss", *_TEST_WORDS),
    "fire": ("hit", "miss", *_TEST_WORDS),
    "save": ("saved", "destroyed", *_TEST_WORDS),
}


def armour_save(die: int, armour: int, against: int) -> Effect:
    total = die + armour
    if total > against:
        return "saved"
    return "bailed" if total == against else "destroyed"


def passes(face: Face, needs: int) -> bool:
    return face >= needs if isinstance(face, int) else face in ("hit", "pass", "saved")


def result(die: Due, face: Face) -> Literal["pass", "fail", "saved", "bailed", "destroyed"]:
    if not die.save:
        return "pass" if passes(face, die.needs) else "fail"
    if isinstance(face, int):
        return armour_save(face, die.save.armour, die.save.against)
    return "saved" if face == "saved" else "bailed" if face == "bailed" else "destroyed"


def deal(due: Sequence[Due], roll: Roll) -> tuple[list[Face | None], list[tuple[str, Face]], bool]:
    """The face for each die due, the named dice that nobody was due, and whether the unnamed dice came out even."""
    faces: list[Face | None] = [None] * len(due)
    slots: dict[str | None, list[int]] = {}
    for index in reversed(range(len(due))):
        for name in {due[index].name, due[index].by, *(platoon for platoon, _ in due[index].serves)}:
            slots.setdefault(name, []).append(index)
    spare = []
    for die in roll.dice:
        if die.team is not None:
            own = slots.get(die.team, [])
            while own and faces[own[-1]] is not None:
                own.pop()
            if own:
                faces[own.pop()] = die.face
            else:
                spare.append((die.team, die.face))
    unnamed = [die.face for die in roll.dice if die.team is None]
    empty = [index for index, face in enumerate(faces) if face is None]
    for index, face in zip(empty, unnamed, strict=False):
        faces[index] = face
    return faces, spare, len(unnamed) in (0, len(empty))


def record(
    outcome: Outcome, rule: str, purpose: Purpose, side: str, dice: Iterable[tuple[Due, Face]], drawn: bool
) -> tuple[Thrown, ...]:
    thrown = []
    for die, face in dice:
        if isinstance(face, str):
            words = _SAVE_WORDS if die.save else _WORDS.get(purpose, _TEST_WORDS)
            if face not in words:
                outcome.unclear("sequence", "wrong-word", word=face, words=words)
            if not die.serves and all(result(die, pips) != result(die, face) for pips in range(1, 7)):
                outcome.breach(rule, "impossible-result", word=face, team=die.name)
        thrown.append(Thrown(die, face, result(die, face)))
    outcome.emit(DiceRolled(purpose, side, tuple(thrown), drawn, rule))
    return tuple(thrown)


def throw(outcome: Outcome, rule: str, roll: Roll, scored_by: str | None = None) -> tuple[Thrown, ...]:
    """Answer the open roll, which by `rule` takes exactly the dice due. They are read by that, or `scored_by`."""
    decision = outcome.state.decision
    assert decision and decision.purpose
    faces, spare, even = deal(decision.dice, roll)
    names = tuple(die.name for die in decision.dice)
    if not even or None in faces:
        outcome.unclear(rule, "dice", due=len(names), teams=names, given=len(roll.dice))
    for name, _ in spare:
        outcome.breach(rule, "no-die-due", team=name, teams=names)
    pairs = [(die, face) for die, face in zip(decision.dice, faces, strict=True) if face]
    return record(outcome, scored_by or rule, decision.purpose, decision.side, pairs, roll.drawn)


def _draw(_: State) -> Answer:
    return Roll()


def asked_again(_: Outcome) -> None:
    """For a roll that a correction of the table leaves as it is."""


def rolling(open_step: Callable[[Outcome], None], answer: Callable[[Outcome, Roll], None]) -> Step:
    return Step(open_step, {Roll: answer}, _draw, lambda _: [Roll()])
