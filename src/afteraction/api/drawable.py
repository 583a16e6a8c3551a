"""What can still be drawn of an editor's draft that holds a bad value, so that the value can be put right."""

from collections.abc import Callable
from typing import Any

from afteraction.model import limits
from afteraction.model.errors import InputError
from afteraction.model.scenario import Scenario
from afteraction.scenario.load import draft_scenario

Fields = dict[str, Any]

_SHOWN_OF_A_TEAM = ("id", "name", "kind", "base", "at", "facing", "status")
_SHOWN_OF_TERRAIN = ("kind", "points", "name", "width", "openings")
_PLAIN_TEAM: Fields = {"id": "?", "kind": "infantry", "at": [0, 0]}
_PLAIN_PLATOON: Fields = {"id": "?", "side": "?", "skill": "trained", "motivation": "confident", "teams": []}
_PLAIN_TERRAIN: Fields = {"kind": "wall", "points": []}
_PLAIN_TABLE: Fields = {"units": "in", "attacker": "?", "platoons": []}


def drawable(draft: Fields) -> Scenario:
    """Only what shows on the table, and of that only what can be read. A team with a bad place is at the origin."""
    table = _readable(draft, ("units", "attacker"), _PLAIN_TABLE, lambda whole: whole)

    def as_platoon(platoon: Fields) -> Fields:
        return table | {"platoons": [platoon]}

    def as_team(team: Fields) -> Fields:
        return as_platoon(_PLAIN_PLATOON | {"teams": [team]})

    def as_terrain(piece: Fields) -> Fields:
        return table | {"terrain": [piece]}

    room = limits.TEAMS
    platoons = []
    for platoon in _tables(draft, "platoons")[: limits.TEAMS]:
        standing = [team for team in _tables(platoon, "teams") if "carried_by" not in team][:room]
        room -= len(standing)
        teams = [_readable(team, _SHOWN_OF_A_TEAM, _PLAIN_TEAM, as_team) for team in standing]
        platoons.append(_readable(platoon, ("id", "name", "side"), _PLAIN_PLATOON, as_platoon) | {"teams": teams})
    given = _tables(draft, "terrain")[: limits.TERRAIN_POINTS]
    pieces = [_readable(piece, _SHOWN_OF_TERRAIN, _PLAIN_TERRAIN, as_terrain) for piece in given]
    return draft_scenario(table | {"platoons": platoons, "terrain": [piece for piece in pieces if piece["points"]]})


def _tables(holder: Fields, key: str) -> list[Fields]:
    found = holder.get(key)
    return [one for one in found if isinstance(one, dict)] if isinstance(found, list) else []


def _readable(given: Fields, keys: tuple[str, ...], plain: Fields, alone: Callable[[Fields], Fields]) -> Fields:
    """`plain` with those of the `keys` that are sound. `alone` makes a scenario in which to try them."""

    def is_sound(fields: Fields) -> bool:
        try:
            draft_scenario(alone(plain | fields))
        except InputError:
            return False
        return True

    shown = {key: given[key] for key in keys if key in given}
    if is_sound(shown):
        return plain | shown
    return plain | {key: value for key, value in shown.items() if is_sound({key: value})}
