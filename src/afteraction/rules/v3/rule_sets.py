"""The 3rd edition's two rule sets, put together from the modules beside this one."""

from dataclasses import replace

from afteraction.engine.play import Play
from afteraction.engine.rule import rules_in
from afteraction.engine.rule_set import RuleSet
from afteraction.model.commands import AntiTank, Take
from afteraction.rules.shared import allocation, contact
from afteraction.rules.v3 import (
    allocate,
    anti_tank,
    bogging,
    break_off,
    breakthrough,
    charge,
    charge_move,
    check_win,
    close_calls,
    consolidate,
    counterattack,
    defensive_fire,
    fall_back,
    graph,
    launch,
    losses,
    mark_destroyed,
    morale,
    motivation,
    motivation_test,
    opening,
    options,
    profiles,
    roles,
    roll_to_hit,
    saves,
    scenario_checks,
    shooting,
    shot_at,
    tank_terror,
    targets,
)
from afteraction.rules.v3.distances import DISTANCES
from afteraction.rules.v3.reasons import REASONS
from afteraction.rules.v3.special.catalogue import SPECIAL_RULES

# Both have them all, so that the core can say which rule a move would need.
_RULES = rules_in(
    launch,
    tank_terror,
    charge,
    charge_move,
    shot_at,
    contact,
    roles,
    bogging,
    shooting,
    fall_back,
    roll_to_hit,
    targets,
    allocate,
    allocation,
    saves,
    anti_tank,
    losses,
    mark_destroyed,
    check_win,
    motivation,
    motivation_test,
    counterattack,
    break_off,
    consolidate,
    breakthrough,
    morale,
)

CORE = RuleSet(
    id="v3-core",
    revision=1,
    graph=graph.CORE,
    begin=opening.begin,
    phases={
        "ChargeIntoContact": charge.CHARGE.open,
        "RollToHit": roll_to_hit.HIT_ROLL.open,
        "Allocate": allocate.ALLOCATE.open,
        "Saves": saves.WEAPON.open,
        "MarkDestroyed": mark_destroyed.mark_destroyed,
        "CheckWin": check_win.check_win,
        "Motivation": motivation.MOTIVATION_ROLL.open,
        "Counterattack": Play.end_phase,
        "BreakOff": break_off.WITHDRAW.open,
        "Consolidate": consolidate.CONSOLIDATE.open,
    },
    decisions={
        "charge": charge.CHARGE,
        "allocate": allocate.ALLOCATE,
        "weapon": saves.WEAPON,
        "take": mark_destroyed.TAKE,
        "respond": motivation.RESPOND,
        "withdraw": break_off.WITHDRAW,
        "consolidate": consolidate.CONSOLIDATE,
    },
    rolls={
        "hit": roll_to_hit.HIT_ROLL,
        "save": saves.SAVE_ROLL,
        "firepower": saves.FIREPOWER_ROLL,
        "crew": saves.CREW_ROLL,
        "motivation": motivation.MOTIVATION_ROLL,
    },
    distances=DISTANCES,
    preset=options.core_preset,
    rules=_RULES,
    reasons=REASONS,
    profiles=profiles.core_profiles,
    check_scenario=scenario_checks.check_core,
    why_not_asked={AntiTank: anti_tank.why_no_choice, Take: mark_destroyed.why_not_offered},
    measurements=close_calls.measurements,
)

FULL = replace(
    CORE,
    id="v3-full",
    graph=graph.FULL,
    phases={
        **CORE.phases,
        "TankTerror": tank_terror.TERROR_ROLL.open,
        "DefensiveFire": defensive_fire.defensive_fire,
        "CheckWin": check_win.check_win_unless_faltered,
        "Morale": morale.MORALE_ROLL.open,
    },
    decisions={**CORE.decisions, "fire": defensive_fire.FIRE, "sacrifice": motivation.SACRIFICE},
    rolls={
        **CORE.rolls,
        "terror": tank_terror.TERROR_ROLL,
        "bog": bogging.BOG_ROLL,
        "fire": defensive_fire.FIRE_ROLL,
        "second-save": saves.SECOND_SAVE_ROLL,
        "banzai": fall_back.BANZAI_ROLL,
        "morale": morale.MORALE_ROLL,
    },
    preset=options.full_preset,
    special_rules=SPECIAL_RULES,
    option_groups=options.GROUPS,
    profiles=profiles.full_profiles,
    check_scenario=scenario_checks.check_full,
)
