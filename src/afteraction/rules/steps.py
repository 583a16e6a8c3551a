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
from afteraction.rules.full.bog import BOG
from afteraction.rules.full.defensive_fire import BANZAI, FIRE, FIRE_DICE, defensive_fire
from afteraction.rules.full.morale import MORALE, morale
from afteraction.rules.full.tank_terror import TERROR, tank_terror
from afteraction.rules.mark_destroyed import TAKE, mark
from afteraction.rules.motivation import MOTIVATION_TEST, RESPOND, SACRIFICE
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.roll_to_hit import ROLL_TO_HIT
from afteraction.rules.saves import CREW, FIREPOWER, SAVE, SECOND_SAVE, WEAPON

_ENTER: dict[Phase, Callable[[Outcome], None]] = {
    "TankTerror": tank_terror,
    "ChargeIntoContact": CHARGE.open,
    "DefensiveFire": defensive_fire,
    "RollToHit": ROLL_TO_HIT.open,
    "Allocate": ALLOCATE.open,
    "Saves": WEAPON.open,
    "MarkDestroyed": mark,
    "CheckWin": check_win,
    "Motivation": MOTIVATION_TEST.open,
    "Counterattack": counterattack,
    "BreakOff": WITHDRAW.open,
    "Consolidate": CONSOLIDATE.open,
    "Morale": morale,
}
_STEPS: dict[DecisionKind, Step] = {
    "charge": CHARGE,
    "fire": FIRE,
    "allocate": ALLOCATE,
    "weapon": WEAPON,
    "take": TAKE,
    "sacrifice": SACRIFICE,
    "respond": RESPOND,
    "withdraw": WITHDRAW,
    "consolidate": CONSOLIDATE,
}
_ROLLS: dict[Purpose, Step] = {
    "terror": TERROR,
    "bog": BOG,
    "fire": FIRE_DICE,
    "banzai": BANZAI,
    "hit": ROLL_TO_HIT,
    "save": SAVE,
    "second-save": SECOND_SAVE,
    "firepower": FIREPOWER,
    "crew": CREW,
    "motivation": MOTIVATION_TEST,
    "morale": MORALE,
}


def step_for(decision: Decision) -> Step:
    return _ROLLS[decision.purpose] if decision.purpose else _STEPS[decision.kind]


def advance(outcome: Outcome) -> None:
    """Run phases until one asks for something, or the assault ends."""
    while outcome.state.decision is None and outcome.state.phase != "Ended":
        _ENTER[outcome.state.phase](outcome)
