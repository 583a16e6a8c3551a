"""The whole flow of a 4th edition assault. A phase does its work, and then exactly one edge out of it holds."""

from afteraction.engine.graph import Edge, Graph
from afteraction.engine.table import Table
from afteraction.rules.shared.conditions import (
    a_platoon_fights_on,
    anyone_breaks_off,
    ended_by,
    out_of_rounds,
    stopped,
    won,
)
from afteraction.rules.v4 import consolidate, counterattack, fall_back
from afteraction.rules.v4.charge import fell_short, nobody_assaulting
from afteraction.rules.v4.counterattack import next_round


def first_round(table: Table) -> bool:
    return table.state.round == 1


def a_loser_lives(table: Table) -> bool:
    return bool(table.state.breaking_off)


GRAPH = Graph(
    Edge(None, "ChargeIntoContact", "start"),
    Edge("ChargeIntoContact", "DefensiveFire", "draw_fire", when=[first_round], unless=[nobody_assaulting]),
    Edge("ChargeIntoContact", "RollToHit", "close_charge", unless=[first_round, nobody_assaulting]),
    Edge("DefensiveFire", "RollToHit", "press_on", unless=[stopped]),
    Edge("RollToHit", "Allocate", "score_hits"),
    Edge("Allocate", "Saves", "place_hits"),
    Edge("Saves", "MarkDestroyed", "resolve_saves"),
    Edge("MarkDestroyed", "CheckWin", "clear_table"),
    Edge("CheckWin", "Motivation", "contest", unless=[won]),
    Edge("CheckWin", "BreakOff", "win_and_scatter", when=[won, a_loser_lives]),
    Edge("CheckWin", "Consolidate", "win", when=[won], unless=[a_loser_lives]),
    Edge("Motivation", "BreakOff", "break_off", when=[anyone_breaks_off]),
    Edge("Motivation", "Counterattack", "counterattack", unless=[anyone_breaks_off]),
    Edge("BreakOff", "Counterattack", "fight_on", when=[a_platoon_fights_on]),
    Edge("BreakOff", "Consolidate", "give_ground", unless=[a_platoon_fights_on]),
    Edge("Counterattack", "ChargeIntoContact", "swap_roles", unless=[out_of_rounds], announces=next_round),
    Edge("ChargeIntoContact", "Ended", "fall_short", when=[nobody_assaulting], announces=fell_short),
    Edge("DefensiveFire", "Ended", "fall_back", when=[stopped], announces=ended_by(fall_back.FALL_BACK)),
    Edge("Counterattack", "Ended", "reach_round_limit", when=[out_of_rounds], announces=ended_by(counterattack.TEST)),
    Edge("Consolidate", "Ended", "finish", announces=ended_by(consolidate.MOVE)),
    layout=[
        [None, "ChargeIntoContact", "DefensiveFire", "RollToHit"],
        ["Counterattack", "Motivation", None, "Allocate"],
        ["BreakOff", "CheckWin", "MarkDestroyed", "Saves"],
        [None, "Consolidate", "Ended", None],
    ],
)
