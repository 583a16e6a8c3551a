"""Arcs of fire, drawn where they decide who may shoot."""

from collections.abc import Iterable
from math import cos, radians, sin

from afteraction.drawing.shapes import Pieces, Shape, shape, spot
from afteraction.model import events as e
from afteraction.model.state import State
from afteraction.model.teams import Arc, Team, Weapon
from afteraction.rules.registry import rule_set_of

_SPANS: dict[Arc, tuple[int, int]] = {"front-90": (-45, 45), "front-180": (-90, 90), "rear-180": (90, 270)}
"""Degrees clockwise from the team's front."""

_OUT_OF_ARC = "out-of-arc"


def arcs_behind(state: State, event: e.Event | None) -> Pieces:
    """Those of the weapons that an event fires, and of the teams that it finds with no target in their arc."""
    barred = [one.team for one in getattr(event, "barred", ()) if one.reason == _OUT_OF_ARC]
    barred += [str(one.facts["team"]) for one in getattr(event, "findings", ()) if one.reason == _OUT_OF_ARC]
    pieces = Pieces()
    for team in state.named(barred):
        pieces |= arcs_of(state, team, team.weapons)
    if isinstance(event, e.FireDeclared):
        for shot in event.shots:
            team = state.team(shot.team)
            pieces |= arcs_of(state, team, [weapon for weapon in team.weapons if weapon.name == shot.weapon])
    return pieces


def arcs_of(state: State, team: Team, weapons: Iterable[Weapon]) -> Pieces:
    """None is drawn for a weapon that shoots all round."""
    scenario = state.scenario
    if not scenario.options.arcs:
        return Pieces()
    # An arc spreads from the centre, and a range is measured from the edge.
    radius = rule_set_of(scenario).measured_in(scenario.units).get("defensive_fire", 0) + team.size[1] // 2
    limited = [weapon.arc for weapon in weapons if weapon.arc in _SPANS]
    return {f"route/arc {team.id} {arc}": _sector(team, arc, radius / 1_000) for arc in limited}


def _sector(team: Team, arc: Arc, radius: float) -> Shape:
    start, end = (f"{radius * sin(turn):.2f},{-radius * cos(turn):.2f}" for turn in map(radians, _SPANS[arc]))
    x, y = spot(team.base.centre)
    outline = f"M0,0L{start}A{radius:g},{radius:g} 0 0 1 {end}Z"
    return shape("path", "arc", d=outline, transform=f"translate({x} {y}) rotate({team.facing / 1_000:g})")
