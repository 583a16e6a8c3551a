"""Lay two sides out facing each other, for a table that nobody measured."""

from msgspec.structs import replace

from afteraction.geometry.base import Point
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Team
from afteraction.model.units import MILLIMETRE

SPACING = 6 * MILLIMETRE  # between neighbours in a row or a rank, and between ranks
USUAL_GAP = 2  # the rules' inches

# A wider side wraps into further ranks, so that its flanks are not left out of the fight.
_OVERHANG = 85 * MILLIMETRE
_WIDEST = 1_200 * MILLIMETRE


def in_ranks(scenario: Scenario, gap: int) -> Scenario:
    """The attacker's front edge lies along y = 0 and the defender's along y = `gap`, both centred on x = 0."""
    attackers, defenders = (_in_order(scenario, side) for side in scenario.sides)
    narrower = min(_width([team for team in side if team.living]) for side in (attackers, defenders))
    frontage = min(narrower + 2 * _OVERHANG, _WIDEST)
    places = {name: (x, -back) for name, (x, back) in _places(attackers, frontage).items()}
    places |= {name: (x, gap + back) for name, (x, back) in _places(defenders, frontage).items()}
    teams = [
        replace(team, base=team.base.at(places.get(team.carried_by or team.id, (0, 0)))) for team in scenario.teams
    ]
    return replace(scenario, teams=tuple(teams), laid_out=True)


def front_gap(scenario: Scenario) -> int:
    """Between the front edges of a table that was laid out in ranks."""
    return min(team.base.y - _half_extent(team)[1] for team in _in_order(scenario, scenario.sides[1]))


def _in_order(scenario: Scenario, side: str) -> list[Team]:
    """The file's, but that the platoon that launches the assault has no friend in its way."""
    teams = [team for team in scenario.teams if scenario.side_of[team.id] == side and not team.carried_by]
    return sorted(teams, key=lambda team: team.platoon != scenario.attacker)


def _half_extent(team: Team) -> Point:
    _, _, across_x, across_y, ahead_x, ahead_y = team.base
    return abs(across_x) + abs(ahead_x), abs(across_y) + abs(ahead_y)


def _width(rank: list[Team]) -> int:
    return sum(2 * _half_extent(team)[0] + SPACING for team in rank) - SPACING


def _ranks(teams: list[Team], frontage: int) -> list[list[Team]]:
    ranks: list[list[Team]] = []
    for team in teams:
        if not ranks or _width([*ranks[-1], team]) > frontage:
            ranks.append([])
        ranks[-1].append(team)
    return ranks


def _places(teams: list[Team], frontage: int) -> dict[str, Point]:
    """Each centre's x, and its distance behind the side's front edge. The dead lie at the back."""
    living = [team for team in teams if team.living]
    dead = [team for team in teams if not team.living]
    places = {}
    edge = 0
    for rank in _ranks(living, frontage) + _ranks(dead, frontage):
        left = -_width(rank) // 2
        for team in rank:
            across, back = _half_extent(team)
            places[team.id] = (left + across, edge + back)
            left += 2 * across + SPACING
        edge += 2 * max(_half_extent(team)[1] for team in rank) + SPACING
    return places
