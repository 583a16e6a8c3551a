"""Which habit answers each of the 3rd edition's decisions. Any other is a plain roll."""

from collections.abc import Iterator

from afteraction.engine.driver import Habit
from afteraction.engine.table import Table
from afteraction.model.commands import Answer, BreakOff, Breakthrough, Done, Roll
from afteraction.players.v3 import charging, firing, hits, responding, withdrawing
from afteraction.rules.v3 import (
    allocate,
    break_off,
    breakthrough,
    charge,
    consolidate,
    defensive_fire,
    fall_back,
    mark_destroyed,
    motivation,
    saves,
)


def _ways_to_consolidate(table: Table) -> Iterator[Answer]:
    yield Done()
    if not breakthrough.why_impossible(table.state) and not breakthrough.objections(table.state):
        yield Breakthrough()


HABITS = {
    charge.CHARGE: Habit(charging.next_move, charging.moves),
    defensive_fire.FIRE: Habit(defensive_fire.everyone, firing.ways_to_fire),
    fall_back.BANZAI_ROLL: Habit(lambda table: Roll(), lambda table: [Roll(), Done()]),
    allocate.ALLOCATE: Habit(hits.mildest_allocation, hits.allocations),
    saves.WEAPON: Habit(hits.more_harmful_weapons, hits.weapon_choices),
    mark_destroyed.TAKE: Habit(hits.next_place_to_take, hits.places_to_take),
    motivation.MOTIVATION_ROLL: Habit(lambda table: Roll(), lambda table: [Roll(), BreakOff()]),
    motivation.SACRIFICE: Habit(responding.sacrifice, responding.sacrifices),
    motivation.RESPOND: Habit(responding.response, responding.responses),
    break_off.WITHDRAW: Habit(lambda table: next(withdrawing.escapes(table)), withdrawing.escapes),
    consolidate.CONSOLIDATE: Habit(lambda table: Done(), _ways_to_consolidate),
}
