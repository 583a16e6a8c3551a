"""Which teams an event or a decision concerns, so that a small screen can keep to them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from afteraction.model.names import PLATOON_FACTS, TEAM_FACTS
from afteraction.model.state import State

_TEAM_FIELDS = TEAM_FACTS | {"name", "by", "holder", "scorers", "shooters", "assaulting"}
_PLATOON_FIELDS = PLATOON_FACTS | {"passed", "failed", "counterattacking", "breaking_off", "serves"}
_NOT_PLAY = ("scenario", "weapon", "weapons", "barred")


def teams_concerned(things: Iterable[object], state: State) -> list[str]:
    """The ids of those that some events, commands, dice or findings name, in that order."""
    scenario = state.scenario
    teams: list[str] = []
    for field, name in dict.fromkeys(_names_in("", tuple(things))):
        if field in _TEAM_FIELDS and name in scenario.index:
            teams.append(name)
        elif field in _PLATOON_FIELDS:
            members = [team.id for team in state.teams if team.platoon == name and team.living]
            fighting = {*state.assaulting, *state.defending}
            teams += [member for member in members if member in fighting] or members
    return list(dict.fromkeys(team.carried_by or team.id for team in state.named(teams)))


def _names_in(field: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, Struct):
        for name in value.__struct_fields__:
            if name not in _NOT_PLAY:
                yield from _names_in(name, getattr(value, name))
    elif isinstance(value, dict):
        for name, part in value.items():
            # A finding's facts are by their own names, and one of them may be teams with a distance each.
            yield from _names_in(name, part) if field == "facts" else [(field, name)]
    elif isinstance(value, tuple) and field not in ("route", "base"):
        for part in value:
            yield from _names_in(field, part)
