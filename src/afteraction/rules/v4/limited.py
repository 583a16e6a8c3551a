"""Weapons that only so many of a platoon's teams may use in one roll."""

from collections import defaultdict

from afteraction.model.teams import Team, Weapon


class Ration:
    """Who has taken which weapon, for one roll.

    Where weapons of one name differ in their limits, the lowest in use holds, so the order of taking does not matter.
    """

    def __init__(self) -> None:
        self._users: dict[tuple[str, str], dict[str, int | None]] = defaultdict(dict)

    def limit(self, team: Team, weapon: Weapon) -> int | None:
        limits = [weapon.limited, *self._users[team.platoon, weapon.name].values()]
        return min((limit for limit in limits if limit is not None), default=None)

    def allows(self, team: Team, weapon: Weapon) -> bool:
        limit = self.limit(team, weapon)
        return limit is None or len(self._users[team.platoon, weapon.name].keys() - {team.id}) < limit

    def take(self, team: Team, weapon: Weapon) -> None:
        self._users[team.platoon, weapon.name][team.id] = weapon.limited
