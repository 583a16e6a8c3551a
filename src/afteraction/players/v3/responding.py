"""Default play after the Motivation test: counterattack whenever some team could hurt the enemy."""

from collections.abc import Iterator

from msgspec.structs import replace

from afteraction.engine.play import Play
from afteraction.engine.table import Table
from afteraction.model.commands import Answer, BreakOff, Charge, Counterattack, Done, Sacrifice
from afteraction.model.events import RoundBegan, TeamDestroyed
from afteraction.model.teams import Team
from afteraction.players.subsets import largest_first
from afteraction.players.v3.charging import next_move
from afteraction.players.v3.hits import most_harm
from afteraction.rules.shared.contact import contacts
from afteraction.rules.shared.ranges import nearest, those_within
from afteraction.rules.v3 import charge_move, counterattack, graph, roles
from afteraction.rules.v3.motivation import able_to_fight, close_enough, may_counterattack
from afteraction.rules.v3.roll_to_hit import ranges_to_hit
from afteraction.rules.v3.special import komissar
from afteraction.rules.v3.targets import Bans, too_well_armoured


def response(table: Table) -> Answer:
    platoons = may_counterattack(table)
    if not close_enough(table, platoons):
        return BreakOff()
    teams = able_to_fight(table.state, platoons)
    if any(_could_do_harm(table, team) for team in teams) and not _is_stalemate(table, teams, platoons):
        return Counterattack(platoons)
    return BreakOff()


def responses(table: Table) -> Iterator[Answer]:
    for platoons in largest_first(may_counterattack(table)):
        if close_enough(table, platoons):
            yield Counterattack(platoons)
    yield BreakOff()


def _could_do_harm(table: Table, team: Team) -> bool:
    state = table.state
    enemies = state.fighters(state.side)
    if team.is_gun or contacts(table, team, enemies):
        # A team that cannot move is no threat to those whom it may not hit from where it stands.
        bans = Bans(table, [team])
        close = those_within(team.base, enemies, table.distance["hit"])
        targets = (enemy for _, enemy in close if not bans.on(team, enemy))
    else:
        close = those_within(team.base, enemies, table.distance["charge"] + table.distance["hit"])
        targets = (enemy for _, enemy in close if not too_well_armoured(state, team, enemy))
    return any(most_harm(team, enemy, table.options) for enemy in targets)


def _is_stalemate(table: Table, teams: list[Team], platoons: tuple[str, ...]) -> bool:
    """No die was rolled this round, and a default counterattack would neither move nor roll.

    Walls can leave two sides close together and neither able to strike, and play must not go round for ever.
    """
    state = table.state
    if state.rolled or not table.options.sight:
        return False
    trial = Play(table, graph.FULL)
    names = tuple(team.id for team in teams)
    trial.emit(RoundBegan(state.round + 1, state.other_side, platoons, names, counterattack.SWAP.id))
    trial.emit(roles.charge_opened(trial))
    while isinstance(move := next_move(trial), Charge):
        charge_move.charge(trial, move)
        if trial.state.team(move.team).base != state.team(move.team).base:
            return False
    trial.emit(roles.charge_closed(trial))
    return not any(found.within(table.distance["hit"]) for found in ranges_to_hit(trial).measured)


def sacrifice(table: Table) -> Answer:
    """The team that is least use in the fight, if passing would then be worth anything."""
    state = table.state
    enemies = state.fighters(state.side)

    def usefulness(team: Team) -> tuple[int, int]:
        found = nearest(team, enemies)
        return team.tank_assault + (2 if team.is_gun else 0), -found.distance if found else 0

    victim = min(komissar.offers(table)[0].victims, key=usefulness)
    if state.phase == "Morale":
        return Sacrifice(victim.id)
    without_it = table.after(TeamDestroyed(victim.id, "removed", komissar.KOMISSAR.rule.id))
    having_passed = table.at(replace(without_it.state, passed=(victim.platoon,)))
    return Sacrifice(victim.id) if isinstance(response(having_passed), Counterattack) else Done()


def sacrifices(table: Table) -> list[Answer]:
    return [*(Sacrifice(team.id) for team in komissar.offers(table)[0].victims), Done()]
