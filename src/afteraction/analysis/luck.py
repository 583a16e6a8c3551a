"""Were the dice odd? Each side's rolls against what fair dice give."""

from fractions import Fraction

from msgspec import Struct

from afteraction.analysis.chances import mean, successes
from afteraction.game.history import History
from afteraction.model.events import DiceRolled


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
    rolls = [event for batch in history.line for event in batch.events if isinstance(event, DiceRolled)]
    found = {}
    for side in history.scenario.sides:
        dice = [thrown for roll in rolls if roll.side == side for thrown in roll.dice]
        spread, made = successes(one.die.needs for one in dice), sum(one.result in ("pass", "saved") for one in dice)
        tails = sum(spread[: made + 1], Fraction(0)), sum(spread[made:], Fraction(0))
        found[side] = Luck(len(dice), made, mean(spread), *tails)
    return found
