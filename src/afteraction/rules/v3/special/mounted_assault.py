"""Mounted Assault, and so what counts as a Tank team or a Transport."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import SpecialRule
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Kind, Team

MOUNTED_ASSAULT = SpecialRule(
    Rule(
        "special.mounted-assault",
        "secondary",
        mark("From revision 2. An armoured Transport is a Tank team while it carries a team."),
        name=mark("Mounted Assault"),
    )
)


def kind_of(state: State, team: Team) -> Kind:
    """As the rules take it just now."""
    if team.kind != "transport" or not team.armour:
        return team.kind
    mounted = MOUNTED_ASSAULT.name in state.special_rules_of(team) and state.passengers_of(team)
    return "tank" if mounted else "transport"


def is_tank(state: State, team: Team) -> bool:
    return kind_of(state, team) == "tank"


def is_armoured_tank(state: State, team: Team) -> bool:
    return team.armour is not None and is_tank(state, team)


def is_transport(state: State, team: Team) -> bool:
    return kind_of(state, team) == "transport"
