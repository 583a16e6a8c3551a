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
from afteraction.rules.shared.questions.table import supposing
from afteraction.rules.v4 import saves


def save_against(table: Table, hit: Hit) -> Due | None:
    return saves.saves_due(supposing(table, hits=(hit,))).get(0)


def outcomes(table: Table, hit: Hit, die: Due, faces: Iterable[int] = FACES) -> dict[int, Outcome]:
    found = {}
    for face in faces:
        effect = EFFECT_OF_A_SAVE[result(die, face)]
        test = saves.firepower_tests(supposing(table, hits=(replace(hit, effect=effect),)).state).get(0)
        can_fail = test is not None and test.needs > min(FACES)
        failed = after_firepower(effect, passed=not can_fail, failed_firepower=table.options.failed_firepower)
        found[face] = Outcome(effect, failed, test.needs if test else None)
    return found
