"""Platoons that pass a Motivation test without a die."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.effects import Ignored
from afteraction.rules.v3 import bunkers


def exemption(table: Table, platoon: str, test: Ignored) -> Rule | None:
    """The rule that spares the platoon this test, if one does."""
    if test == "counterattack" and bunkers.are_alone_in(table.state, platoon):
        return bunkers.FIGHT
    if table.options.special_rules:
        for team in table.state.present([platoon]):
            for special in table.changing(team, "ignores"):
                if test in special.effects.ignores:
                    return special.rule
    return None
