"""What one hit does to armour, from ratings alone."""

from functools import lru_cache

from afteraction.model.events import Effect
from afteraction.model.options import FailedFirepower

CERTAIN_LOSS = 72
"""The most `harm` that a hit can do."""


def armour_save(die: int, armour: int, against: int) -> Effect:
    total = die + armour
    if total > against:
        return "saved"
    return "bailed" if total == against else "destroyed"


def after_firepower(effect: Effect, passed: bool, failed_firepower: FailedFirepower) -> Effect:
    if passed:
        return effect
    return "bailed" if effect == "destroyed" and failed_firepower == "bailed" else "saved"


@lru_cache(maxsize=4096)
def harm(armour: int, against: int, firepower: int = 1, failed_firepower: FailedFirepower = "none") -> int:
    """Over the 36 throws of save and Firepower test: two for each that Destroys, and one for each that Bails Out."""
    effects = [
        after_firepower(armour_save(save, armour, against), test >= firepower, failed_firepower)
        for save in range(1, 7)
        for test in range(1, 7)
    ]
    return 2 * effects.count("destroyed") + effects.count("bailed")
