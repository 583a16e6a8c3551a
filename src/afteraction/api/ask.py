"""A ruling from plain facts, with no assault and no coordinates."""

import msgspec
from msgspec import UNSET, Struct, UnsetType

from afteraction.analysis import ask as analysis
from afteraction.analysis.ask import AllocateQuestion, MotivationQuestion, Question, SaveQuestion
from afteraction.engine.rule import Basis
from afteraction.model.errors import unknown
from afteraction.model.events import Effect
from afteraction.scenario.typed_values import fit

_FORMS: dict[str, type[Question]] = {
    "allocate": AllocateQuestion,
    "save": SaveQuestion,
    "motivation": MotivationQuestion,
}


class FirepowerEffects(Struct, rename={"passed": "pass", "failed": "fail"}):
    """What a hit does if the Firepower test is passed, and if it is failed."""

    passed: Effect
    failed: Effect


class AnswerData(Struct, forbid_unknown_fields=True):
    """Each kind of question has its own fields.

    allocate: `allocations`, `more` and `breaks`.
    save: `top` and `side`, by the die's face; or only `save`, for a team that has none.
    motivation: `test` and `may_counterattack`, by platoon, which is null until the die is known.
    """

    allocations: list[list[str]] | UnsetType = UNSET
    more: bool | UnsetType = UNSET
    breaks: list[str] | UnsetType = UNSET
    save: UnsetType | None = UNSET
    top: dict[int, Effect] | UnsetType = UNSET
    side: dict[int, FirepowerEffects] | UnsetType | None = UNSET
    test: bool | UnsetType = UNSET
    may_counterattack: dict[str, bool | None] | UnsetType = UNSET


class Reply(Struct):
    """`lines` are to be read aloud, and `answer` is the same as data. `legal` is false if what was proposed is not."""

    lines: tuple[str, ...]
    rules: dict[str, Basis]
    answer: AnswerData
    legal: bool


def read_question(kind: str, facts: dict[str, object]) -> Question:
    """From facts as a person types them."""
    if kind not in _FORMS:
        raise unknown("question", kind, _FORMS)
    return fit(facts, _FORMS[kind])


def ask(question: Question) -> Reply:
    return msgspec.convert(msgspec.to_builtins(analysis.ask(question)), Reply)
