"""What one hit does to armour, from ratings alone."""

from functools import lru_cache

from afteraction.model.events import Effect
from afteraction.model.options import FailedFirepower
from afteraction.model.teams import Kind
from afteraction.rules.dice import armour_save


def may_use_anti_tank(kind: Kind, rof: int, mortar: bool) -> bool:
    return not mortar and (kind == "man-packed" or (kind == "gun" and rof >= 2))


def after_firepower(effect: Effect, passed: bool, failed_firepower: FailedFirepower) -> Effect:
    if passed:
        return effect
    return "bailed" if effect == "destroyed" and failed_firepower == "bailed" else "saved"


@lru_cache(maxsize=4096)
def chances(armour: int, against: int, firepower: int, failed_firepower: FailedFirepower) -> tuple[int, int]:
    """In 36ths: Destroyed, and Bailed Out. A Firepower of 1 stands for no test."""
    effects = [
        after_firepower(armour_save(save, armour, against), test >= firepower, failed_firepower)
        for save in range(1, 7)
        for test in range(1, 7)
    ]
    return effects.count("destroyed"), effects.count("bailed")
