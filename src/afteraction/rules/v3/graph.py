"""The whole flow of a 3rd edition assault. A phase does its work, and then exactly one edge out of it holds."""

from collections.abc import Callable, Sequence

from afteraction.engine.graph import Condition, Edge, Graph
from afteraction.engine.table import Table
from afteraction.model.events import AssaultEnded
from afteraction.model.phases import Phase
from afteraction.rules.shared.conditions import (
    a_platoon_fights_on,
    anyone_breaks_off,
    ended_by,
    out_of_rounds,
    stopped,
    won,
)
from afteraction.rules.v3 import check_win, consolidate, counterattack, fall_back, tank_terror
from afteraction.rules.v3.charge import cannot_launch, never_launched
from afteraction.rules.v3.check_win import faltered
from afteraction.rules.v3.counterattack import next_round
from afteraction.rules.v3.morale import shaken
from afteraction.rules.v3.stalemate import STALEMATE, stalemate


def losers_still_close(table: Table) -> bool:
    """Disabled vehicles and Transports do not stop a win, but must then break off."""
    return bool(table.state.breaking_off)


def terror_in_play(table: Table) -> bool:
    return bool(table.options.tank_terror)


def test_failed(table: Table) -> bool:
    test = table.state.test
    return test is not None and not test.owed and not test.passed


def test_passed(table: Table) -> bool:
    test = table.state.test
    return test is not None and not test.owed and bool(test.passed)


def under_fire(table: Table) -> bool:
    """Only the opening charge and a Breakthrough draw Defensive Fire."""
    return bool(table.options.defensive_fire) and (table.state.round == 1 or table.state.breaking_through)


def breaks_through(table: Table) -> bool:
    """A Breakthrough has been declared, and not yet fought."""
    return table.state.breaking_through and table.state.won is None


def _way_out(
    source: Phase,
    name: str,
    announces: Callable[[Table], AssaultEnded],
    when: Sequence[Condition] = (),
    unless: Sequence[Condition] = (),
) -> tuple[Edge, Edge]:
    """However the fighting ends, a platoon that is shaken tests its morale first."""
    return (
        Edge(source, "Ended", name, when, [*unless, shaken], announces),
        Edge(source, "Morale", f"{name}_shaken", [*when, shaken], unless, announces),
    )


_HITS = (
    Edge("RollToHit", "Allocate", "score_hits"),
    Edge("Allocate", "Saves", "place_hits"),
    Edge("Saves", "MarkDestroyed", "resolve_saves"),
    Edge("MarkDestroyed", "CheckWin", "clear_table"),
)
_RESPONSE = (
    Edge("CheckWin", "BreakOff", "win_and_scatter", when=[won, losers_still_close]),
    Edge("CheckWin", "Consolidate", "win", when=[won], unless=[losers_still_close]),
    Edge("Motivation", "BreakOff", "break_off", when=[anyone_breaks_off]),
    Edge("Motivation", "Counterattack", "counterattack", unless=[anyone_breaks_off]),
    Edge("BreakOff", "Counterattack", "fight_on", when=[a_platoon_fights_on]),
    Edge("BreakOff", "Consolidate", "give_ground", unless=[a_platoon_fights_on]),
    Edge("Counterattack", "ChargeIntoContact", "swap_roles", unless=[out_of_rounds], announces=next_round),
)

CORE = Graph(
    Edge(None, "ChargeIntoContact", "start"),
    Edge("ChargeIntoContact", "RollToHit", "close_charge", unless=[cannot_launch]),
    *_HITS,
    Edge("CheckWin", "Motivation", "contest", unless=[won, stalemate]),
    *_RESPONSE,
    Edge("ChargeIntoContact", "Ended", "fall_short", when=[cannot_launch], announces=never_launched),
    Edge("Counterattack", "Ended", "reach_round_limit", when=[out_of_rounds], announces=ended_by(counterattack.SWAP)),
    Edge("CheckWin", "Ended", "stalemate", when=[stalemate], announces=ended_by(STALEMATE)),
    Edge("Consolidate", "Ended", "finish", announces=ended_by(consolidate.MOVE)),
    layout=[
        ["ChargeIntoContact", "RollToHit", "Allocate", "Saves"],
        ["Counterattack", "Motivation", "CheckWin", "MarkDestroyed"],
        [None, "BreakOff", "Consolidate", "Ended"],
    ],
)

FULL = Graph(
    Edge(None, "TankTerror", "start", when=[terror_in_play]),
    Edge(None, "ChargeIntoContact", "start", unless=[terror_in_play]),
    Edge("TankTerror", "ChargeIntoContact", "go_in", unless=[test_failed]),
    Edge("ChargeIntoContact", "DefensiveFire", "draw_fire", when=[under_fire], unless=[cannot_launch]),
    Edge("ChargeIntoContact", "RollToHit", "close_charge", unless=[under_fire, cannot_launch]),
    Edge("DefensiveFire", "RollToHit", "press_on", unless=[stopped]),
    Edge("DefensiveFire", "ChargeIntoContact", "charge_again", when=[stopped, test_passed]),
    *_HITS,
    Edge("CheckWin", "Motivation", "contest", unless=[won, faltered, stalemate]),
    *_RESPONSE,
    Edge("Consolidate", "ChargeIntoContact", "break_through", when=[breaks_through]),
    *_way_out("TankTerror", "lose_nerve", ended_by(tank_terror.TEST), when=[test_failed]),
    *_way_out("ChargeIntoContact", "fall_short", never_launched, when=[cannot_launch]),
    *_way_out("DefensiveFire", "fall_back", ended_by(fall_back.FALL_BACK), when=[stopped], unless=[test_passed]),
    *_way_out("CheckWin", "falter", ended_by(check_win.CHECK), when=[faltered]),
    *_way_out("CheckWin", "stalemate", ended_by(STALEMATE), when=[stalemate], unless=[faltered]),
    *_way_out("Counterattack", "reach_round_limit", ended_by(counterattack.SWAP), when=[out_of_rounds]),
    *_way_out("Consolidate", "finish", ended_by(consolidate.MOVE), unless=[breaks_through]),
    Edge("Morale", "Ended", "settle_morale"),
    layout=[
        ["TankTerror", "ChargeIntoContact", "DefensiveFire", "RollToHit"],
        ["Counterattack", "Motivation", None, "Allocate"],
        ["BreakOff", "CheckWin", "MarkDestroyed", "Saves"],
        [None, "Consolidate", "Morale", "Ended"],
    ],
)
