"""Who could roll to hit, and on whom each one's hit could go."""

from afteraction.engine.table import Table
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.v3 import bunkers
from afteraction.rules.v3.special.mounted_assault import is_transport
from afteraction.rules.v3.targets import Bans, too_well_armoured


def could_roll(state: State) -> list[Team]:
    return [team for team in state.assaulting_teams() if not is_transport(state, team) and team.id not in state.held]


def hand_to_hand(table: Table, scorers: list[Team]) -> list[list[str]]:
    """For each scorer, the teams in its reach."""
    state = table.state
    defending = state.defending_teams()
    bans = Bans(table, could_roll(state))

    def in_its_own_reach(team: Team) -> list[str]:
        close = those_within(team.base, defending, table.distance["hit"])
        return [enemy.id for _, enemy in close if not (bans.possible and bans.on(team, enemy))]

    if table.options.hit_reach == "scorer":
        return [in_its_own_reach(scorer) for scorer in scorers]
    in_anyones = set[str]().union(*map(in_its_own_reach, could_roll(state) + scorers))

    def in_shared_reach(scorer: Team) -> list[str]:
        targets = [enemy for enemy in defending if enemy.id in in_anyones and not bunkers.ban(table, scorer, enemy)]
        return [enemy.id for enemy in targets if not too_well_armoured(state, scorer, enemy)]

    return [in_shared_reach(scorer) for scorer in scorers]
