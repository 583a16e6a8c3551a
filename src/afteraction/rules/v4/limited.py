"""Weapons that only so many of a platoon's teams may use in one roll."""

from collections import defaultdict

from afteraction.model.teams import Team, Weapon


class Ration:
    """Who has taken which weapon, for one roll."""

    def __init__(self) -> None:
        self._users: dict[tuple[str, str], set[str]] = defaultdict(set)

    def allows(self, team: Team, weapon: Weapon) -> bool:
        return weapon.limited is None or len(self._users[team.platoon, weapon.name] - {team.id}) < weapon.limited

    def take(self, team: Team, weapon: Weapon) -> None:
        self._users[team.platoon, weapon.name].add(team.id)
