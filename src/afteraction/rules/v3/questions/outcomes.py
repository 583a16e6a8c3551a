"""What one hit does for each face of its save, whether it was scored in the assault or by Defensive Fire."""

from collections.abc import Iterable

from msgspec.structs import replace

from afteraction.engine.table import Table
from afteraction.model.decision import Due
from afteraction.model.state import Hit
from afteraction.rules.shared.armour import after_firepower
from afteraction.rules.shared.dice import FACES, result
from afteraction.rules.shared.dice_by_hit import EFFECT_OF_A_SAVE
from afteraction.rules.shared.questions.outcomes import Outcome
from afteraction.rules.shared.questions.table import (
    supposing,
)
from afteraction.rules.v3 import saves


def save_against(table: Table, hit: Hit) -> Due | None:
    return saves.saves_due(supposing(table, hits=(hit,))).get(0)


def outcomes(table: Table, hit: Hit, faces: Iterable[int] = FACES) -> dict[int, Outcome]:
    """By the face of the save. They are all alike if the hit allows none."""
    die = save_against(table, hit)
    found = {}
    for face in faces:
        effect = EFFECT_OF_A_SAVE[result(die, face)] if die else saves.unsaved(table, hit)
        struck = supposing(table, hits=(replace(hit, effect=effect),))
        test = saves.firepower_tests(struck.state).get(0)
        failed = after_firepower(effect, passed=not test, failed_firepower=saves.failed_firepower(table.state))
        found[face] = Outcome(effect, failed, test.needs if test else None, saves.second_saves(struck).get(0))
    return found


def rules_of_second_saves(results: dict[int, Outcome]) -> list[str]:
    return [one.second_save.rule for one in results.values() if one.second_save and one.second_save.rule]
