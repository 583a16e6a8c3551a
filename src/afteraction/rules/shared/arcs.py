"""The fields of fire of weapons that cannot turn all round."""

from afteraction.geometry.base import FULL_TURN, Base, place
from afteraction.geometry.measure import in_range
from afteraction.model.options import Options
from afteraction.model.teams import Team, Weapon

_BEYOND_ANY_RANGE = 4_000_000  # micrometres


def in_arc(team: Team, weapon: Weapon, target: Team, options: Options) -> bool:
    if not options.arcs or weapon.arc == "all-round":
        return True
    return in_range(_field_of_fire(team, weapon), target.base, 0)


def _field_of_fire(team: Team, weapon: Weapon) -> Base:
    """A huge square: with a corner at the team's centre for 90 degrees, and with the middle of a side for 180."""
    size = _BEYOND_ANY_RANGE, _BEYOND_ANY_RANGE
    if weapon.arc == "front-90":
        square = place(team.base.centre, size, (team.facing - FULL_TURN // 8) % FULL_TURN)
        return square.at((square.x + square.ux + square.vx, square.y + square.uy + square.vy))
    turn = FULL_TURN // 2 if weapon.arc == "rear-180" else 0
    square = place(team.base.centre, size, (team.facing + turn) % FULL_TURN)
    return square.at((square.x + square.vx, square.y + square.vy))
