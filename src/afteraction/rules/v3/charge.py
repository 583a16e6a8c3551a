"""Charge into Contact: opening the charge, holding teams back, and closing it."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.table import Table
from afteraction.model.commands import Charge, Done, Hold
from afteraction.model.events import AssaultEnded, TeamHeld
from afteraction.model.finding import Finding
from afteraction.model.teams import Team
from afteraction.rules.v3 import charge_move, roles
from afteraction.rules.v3.launch import why_unable
from afteraction.rules.v3.possible_charges import possible_charges


def _open(play: Play) -> None:
    state = play.state
    if not state.moved:
        opened = roles.charge_opened(play)
        # After a correction of the table, the roles are given again only if they have changed.
        if not state.decision or opened.assaulting != state.assaulting or opened.markers != state.markers:
            play.emit(opened)
    play.ask("charge", state.side)


def why_not_hold(table: Table, team: Team) -> Finding | None:
    state = table.state
    if team.id not in state.assaulting or not team.working:
        return Finding(roles.WHO.id, "not-assaulting", {"team": team.id})
    if team.id in state.moved:
        return Finding(roles.WHO.id, "moved", {"team": team.id})
    if team.id in state.held:
        return Finding(roles.WHO.id, "held", {"team": team.id})
    if all(other.id in state.held or other.id == team.id for other in state.assaulting_teams()):
        return Finding(charge_move.LAUNCH.id, "all-held", {"team": team.id})
    if state.round == 1 and not possible_charges(table).can_make_contact(without=team):
        return Finding(charge_move.LAUNCH.id, "last-contact", {"team": team.id})
    return None


def _hold(play: Play, command: Hold) -> None:
    if fault := why_not_hold(play, play.state.team(command.team)):
        play.findings.append(fault)
    play.emit(TeamHeld(command.team, roles.WHO.id))


def _close(play: Play, _: Done) -> None:
    charges = possible_charges(play)
    if not charges.stalled:
        if team := charges.leader:
            enemies = tuple(enemy.id for enemy in charges.uncontacted(team))
            play.breach(charge_move.SPREAD, "wave-unfinished", team=team.id, enemies=enemies)
        play.emit(roles.charge_closed(play))
    play.end_phase()


def cannot_launch(table: Table) -> bool:
    return table.state.round == 1 and not table.state.moved and possible_charges(table).stalled


def never_launched(table: Table) -> AssaultEnded:
    if unable := why_unable(table.state):
        return AssaultEnded(table.state.winner, unable.rule)
    return AssaultEnded(table.state.winner, charge_move.LAUNCH.id, possible_charges(table).shortfall())


CHARGE = DecisionPoint(_open, {Charge: charge_move.charge, Hold: _hold, Done: _close}, closed_by_a_roll=True)
