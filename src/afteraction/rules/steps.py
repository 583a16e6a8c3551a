"""Which module runs each phase, and which answers each decision."""

from collections.abc import Callable

from afteraction.model.decision import Decision, DecisionKind, Purpose
from afteraction.model.phases import Phase
from afteraction.rules.allocate import ALLOCATE
from afteraction.rules.break_off import WITHDRAW
from afteraction.rules.charge import CHARGE
from afteraction.rules.check_win import check_win
from afteraction.rules.consolidate import CONSOLIDATE
from afteraction.rules.counterattack import counterattack
from afteraction.rules.mark_destroyed import TAKE, mark
from afteraction.rules.motivation import MOTIVATION_TEST, RESPOND
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.roll_to_hit import ROLL_TO_HIT
from afteraction.rules.saves import CREW, FIREPOWER, SAVE, WEAPON

_ENTER: dict[Phase, Callable[[Outcome], None]] = {
    "ChargeIntoContact": CHARGE.open,
    "RollToHit": ROLL_TO_HIT.open,
    "Allocate": ALLOCATE.open,
    "Saves": WEAPON.open,
    "MarkDestroyed": mark,
    "CheckWin": check_win,
    "Motivation": MOTIVATION_TEST.open,
    "Counterattack": counterattack,
    "BreakOff": WITHDRAW.open,
    "Consolidate": CONSOLIDATE.open,
}
_STEPS: dict[DecisionKind | Purpose, Step] = {
    "charge": CHARGE,
    "hit": ROLL_TO_HIT,
    "allocate": ALLOCATE,
    "weapon": WEAPON,
    "save": SAVE,
    "firepower": FIREPOWER,
    "crew": CREW,
    "take": TAKE,
    "motivation": MOTIVATION_TEST,
    "respond": RESPOND,
    "withdraw": WITHDRAW,
    "consolidate": CONSOLIDATE,
}


def step_for(decision: Decision) -> Step:
    return _STEPS[decision.purpose or decision.kind]


def advance(outcome: Outcome) -> None:
    """Run phases until one asks for something, or the assault ends."""
    while outcome.state.decision is None and outcome.state.phase != "Ended":
        _ENTER[outcome.state.phase](outcome)
