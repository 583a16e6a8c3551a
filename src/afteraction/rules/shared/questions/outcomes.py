"""What a hit does for each face of its save, in words and as data."""

from itertools import groupby
from typing import NamedTuple

from afteraction.model.decision import Due
from afteraction.model.events import Effect
from afteraction.model.language import mark, say

_EFFECTS = {"saved": mark("no effect"), "bailed": mark("Bailed Out"), "destroyed": mark("Destroyed")}
_SIDE = mark("{team}: a die plus Side armour {armour}, against Anti-tank {against}:")
_TOP = mark("{team}: a die plus Top armour {armour}, against Anti-tank {against}:")


class Outcome(NamedTuple):
    """The effect if the Firepower test is passed and if it is failed, which are the same where there is none."""

    passed: Effect
    failed: Effect
    firepower: int | None
    second_save: Due | None = None

    def as_data(self) -> dict[str, Effect]:
        return {"pass": self.passed, "fail": self.failed}

    def in_words(self) -> str:
        words = say(_EFFECTS[self.passed])
        if self.passed != self.failed:
            failed = say(_EFFECTS[self.failed])
            words = say(
                "{passed} on Firepower {needs}+, else {failed}", passed=words, failed=failed, needs=self.firepower
            )
        if self.second_save:
            return say(
                "{effect}, unless a second save of {needs}+ cancels it", effect=words, needs=self.second_save.needs
            )
        return words


def by_face(results: dict[int, Outcome]) -> list[str]:
    lines = []
    for words, run in groupby(results, lambda face: results[face].in_words()):
        first, *rest = run
        faces = f"{first}-{rest[-1]}" if rest else first
        lines.append(f"  {faces}: {words}")
    return lines


def save_in_words(team: str, weapon: str, die: Due | None, results: dict[int, Outcome]) -> list[str]:
    """Against a hit by Defensive Fire."""
    if die is None:
        return [
            say(
                "{team} has no save against {weapon}: {effect}.", team=team, weapon=weapon, effect=results[1].in_words()
            )
        ]
    if not die.save:
        return [say("{team} saves on {needs}+.", team=team, needs=die.needs)]
    heading = _SIDE if die.save.plate == "side" else _TOP
    return [say(heading, team=team, armour=die.save.armour, against=die.save.against), *by_face(results)]
