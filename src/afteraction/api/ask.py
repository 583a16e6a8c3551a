"""A ruling from plain facts, with no assault and no coordinates."""

from typing import get_args

import msgspec
from msgspec import UNSET, Struct, UnsetType

from afteraction.analysis import ask as analysis
from afteraction.engine.rule import Basis
from afteraction.engine.rule_set import RuleSet
from afteraction.model.errors import unknown
from afteraction.model.events import Effect
from afteraction.model.questions import Question, kind_of
from afteraction.model.units import show
from afteraction.rules.registry import RULE_SETS, names
from afteraction.scenario.typed_values import fit

_FORMS: dict[str, type[Question]] = {kind_of(form): form for form in get_args(Question)}


class FirepowerEffects(Struct, rename={"passed": "pass", "failed": "fail"}):
    """What a hit does if the Firepower test is passed, and if it is failed."""

    passed: Effect
    failed: Effect


class DiceOfAWeapon(Struct):
    team: str
    weapon: str
    dice: int
    needs: int


class SaveAgainstFire(Struct):
    """What one hit by the weapon does to the team, which is named as in the lines, by the face of its save."""

    team: str
    weapon: str
    faces: dict[int, FirepowerEffects]


class AnswerData(Struct, forbid_unknown_fields=True):
    """Each kind of question has its own fields.

    allocate: `allocations`, `more` and `breaks`.
    save: `top` and `side`, by the die's face; or only `save`, for a team that has none; or only `breaks`.
    motivation: `test` and `may_counterattack`, by platoon, which is null until the last die is known.
    terror and morale: `test`, `needs` and `passed`, which is null until the last die is known.
    fire: `shots`, `saves`, `to_stop` (in vehicles if `armour`, else in hits) and `stopped`, null if that is open.
    hit: `to_hit`, the score by team, which is null for one that does not roll.
    win: `won`, and the teams that are close but `ignored`.
    caught: `caught`.
    """

    allocations: list[list[str]] | UnsetType = UNSET
    more: bool | UnsetType = UNSET
    breaks: list[str] | UnsetType = UNSET
    save: UnsetType | None = UNSET
    top: dict[int, Effect] | UnsetType = UNSET
    side: dict[int, FirepowerEffects] | UnsetType | None = UNSET
    test: bool | UnsetType = UNSET
    may_counterattack: dict[str, bool | None] | UnsetType = UNSET
    needs: int | UnsetType | None = UNSET
    passed: bool | UnsetType | None = UNSET
    shots: list[DiceOfAWeapon] | UnsetType = UNSET
    saves: list[SaveAgainstFire] | UnsetType = UNSET
    to_stop: int | UnsetType = UNSET
    armour: bool | UnsetType = UNSET
    stopped: bool | UnsetType | None = UNSET
    to_hit: dict[str, int | None] | UnsetType = UNSET
    won: bool | UnsetType = UNSET
    ignored: list[str] | UnsetType = UNSET
    caught: list[str] | UnsetType = UNSET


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


class Askable(Struct):
    """What a form may offer under one revision of a rule set. `distances` are in words, and `profiles` give kinds.

    `steps_not_played` are questions that need no facts, as the answer is that there is no such step.
    `facts_not_played` would be refused.
    """

    rules: str
    revision: int
    questions: list[str]
    distances: dict[str, str]
    profiles: dict[str, str]
    specials: list[str]
    options: list[str]
    steps_not_played: list[str]
    facts_not_played: list[str]


def distances_in_words(rule_set: RuleSet) -> dict[str, str]:
    metric = rule_set.measured_in("cm")
    return {name: f"{show(far, 'in')}/{show(metric[name], 'cm')}" for name, far in rule_set.measured_in("in").items()}


def askable() -> list[Askable]:
    """The usual rule set comes first, and each one's newest revision before its others."""
    offered = []
    for one in sorted(RULE_SETS, key=lambda one: (names().index(one.id), -one.revision)):
        offered.append(
            Askable(
                one.id,
                one.revision,
                list(one.questions),
                distances_in_words(one),
                {name: profile["kind"] for name, profile in one.profiles("in").items()},
                list(one.special_named),
                list(one.option_groups),
                list(one.asking.steps_not_played),
                list(dict.fromkeys([*one.asking.facts_not_played, *one.keys_not_played])),
            )
        )
    return offered
