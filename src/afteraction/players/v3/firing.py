"""The ways of giving Defensive Fire that are worth listing."""

from collections.abc import Iterator
from itertools import islice

from afteraction.engine.table import Table
from afteraction.model.commands import Answer, Done, Fire, Shooter
from afteraction.rules.shared.volley import weapon_named
from afteraction.rules.v3.defensive_fire import everyone
from afteraction.rules.v3.shooting import shots

LISTED_SWAPS = 16


def ways_to_fire(table: Table) -> Iterator[Answer]:
    """Everyone; everyone, with one team's other weapon; and nobody."""
    usual = everyone(table)
    yield usual
    yield from islice(_with_another_weapon(table, usual), LISTED_SWAPS)
    yield Done()


def _with_another_weapon(table: Table, usual: Fire) -> Iterator[Fire]:
    for shooter in usual.shooters:
        if shooter.weapon is None:
            continue
        team = table.state.team(shooter.team)
        best = weapon_named(team, shooter.weapon)
        for weapon in dict.fromkeys(team.weapons):
            no_real_change = weapon.name == best.name or (weapon.machine_gun and best.machine_gun)
            if not no_real_change and shots(table, team, weapon):
                swapped = Shooter(team.id, weapon.name)
                yield Fire(tuple(swapped if other is shooter else other for other in usual.shooters))
