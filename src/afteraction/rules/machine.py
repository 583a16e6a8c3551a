"""The phase graph: one `transitions` Machine, and the only module that knows that library."""

from dataclasses import dataclass
from typing import Any, get_args

from transitions import Machine

from afteraction.model.phases import Phase

Transitions = tuple[tuple[str, Phase, Phase], ...]

CORE_TRANSITIONS: Transitions = (
    ("close_charge", "ChargeIntoContact", "RollToHit"),
    ("fall_short", "ChargeIntoContact", "Ended"),
    ("score_hits", "RollToHit", "Allocate"),
    ("place_hits", "Allocate", "Saves"),
    ("resolve_saves", "Saves", "MarkDestroyed"),
    ("clear_table", "MarkDestroyed", "CheckWin"),
    ("contest", "CheckWin", "Motivation"),
    ("win_and_scatter", "CheckWin", "BreakOff"),
    ("win", "CheckWin", "Consolidate"),
    ("break_off", "Motivation", "BreakOff"),
    ("counterattack", "Motivation", "Counterattack"),
    ("fight_on", "BreakOff", "Counterattack"),
    ("give_ground", "BreakOff", "Consolidate"),
    ("swap_roles", "Counterattack", "ChargeIntoContact"),
    ("reach_round_limit", "Counterattack", "Ended"),
    ("finish", "Consolidate", "Ended"),
)
TRANSITIONS: Transitions = (
    *CORE_TRANSITIONS,
    ("go_in", "TankTerror", "ChargeIntoContact"),
    ("lose_nerve", "TankTerror", "Ended"),
    ("draw_fire", "ChargeIntoContact", "DefensiveFire"),
    ("press_on", "DefensiveFire", "RollToHit"),
    ("charge_again", "DefensiveFire", "ChargeIntoContact"),
    ("fall_back", "DefensiveFire", "Ended"),
    ("falter", "CheckWin", "Ended"),
    ("break_through", "Consolidate", "ChargeIntoContact"),
    ("lose_nerve_shaken", "TankTerror", "Morale"),
    ("fall_short_shaken", "ChargeIntoContact", "Morale"),
    ("fall_back_shaken", "DefensiveFire", "Morale"),
    ("falter_shaken", "CheckWin", "Morale"),
    ("reach_round_limit_shaken", "Counterattack", "Morale"),
    ("finish_shaken", "Consolidate", "Morale"),
    ("settle_morale", "Morale", "Ended"),
)

_GRAPH: dict[str, Any] = {
    "states": list(get_args(Phase)),
    "transitions": [list(transition) for transition in TRANSITIONS],
    "initial": "ChargeIntoContact",
    "auto_transitions": False,
}
MACHINE = Machine(model=None, **_GRAPH)


@dataclass
class _Token:
    state: Phase


def fire(phase: Phase, trigger: str) -> Phase:
    """Each call moves a token of its own, so games share the Machine and `decide` stays pure."""
    token = _Token(phase)
    MACHINE.events[trigger].trigger(token)
    return token.state


def mermaid() -> str:
    """The graph as the Machine's Mermaid back end draws it, less its fixed colours."""
    from transitions.extensions import GraphMachine

    drawn: str = GraphMachine(graph_engine="mermaid", **_GRAPH).get_graph().draw(None)
    return "\n".join(["stateDiagram-v2", *(line for line in drawn.splitlines() if "-->" in line)])
