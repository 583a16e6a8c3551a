"""Were the dice odd? Each side's rolls against what fair dice give."""

from fractions import Fraction

from msgspec import Struct

from afteraction.analysis.chances import mean, successes
from afteraction.game.history import History
from afteraction.model.events import DiceRolled, Thrown


class Luck(Struct):
    """Of `dice`, `made` made their score. `at_most` and `at_least` are fair dice's chances to do as badly, or well.

    A save counts as made only if it does no harm, and a die that platoons share if any of them passes.
    """

    dice: int
    made: int
    expected: Fraction
    at_most: Fraction
    at_least: Fraction


def luck(history: History) -> dict[str, Luck]:
    """By side, over the current line of play."""
    dice: dict[str, list[Thrown]] = {side: [] for side in history.scenario.sides}
    for batch in history.line:
        for event in batch.events:
            if isinstance(event, DiceRolled) and event.side in dice:
                dice[event.side] += event.dice
    return {side: _luck_of(thrown) for side, thrown in dice.items()}


def _luck_of(dice: list[Thrown]) -> Luck:
    spread = successes(thrown.die.needs for thrown in dice)
    made = sum(thrown.result in ("pass", "saved") for thrown in dice)
    at_most = sum(spread[: made + 1], Fraction(0))
    at_least = sum(spread[made:], Fraction(0))
    return Luck(len(dice), made, mean(spread), at_most, at_least)
