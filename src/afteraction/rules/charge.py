"""ChargeIntoContact: who is Assaulting, holding teams back, closing the charge, and its default play."""

from collections.abc import Iterator
from itertools import islice

from afteraction.geometry.measure import length, nearest_first
from afteraction.model.commands import Answer, Charge, Done, Hold
from afteraction.model.events import ChargeClosed, ChargeOpened, TeamHeld
from afteraction.model.evolve import evolve
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.charge_move import charge, planned
from afteraction.rules.ending import end_assault
from afteraction.rules.full.launch import kept_out, unable
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import any_within
from afteraction.rules.survey import Survey, enemies_of, permitted, shortfall, shot_at, survey

LISTED_ENEMIES = 6
"""A team that follows the first wave may head for any enemy in contact; `choices` lists this many of the nearest."""


def roles(state: State) -> ChargeOpened:
    opened = _roles(state, markers=False)
    side, side_of = state.other_side, state.scenario.side_of
    marked = state.round == 1 and any(team.marker and side_of[team.id] == side for team in state.teams)
    return _roles(state, markers=True) if marked and not survey(evolve(state, opened)).can_launch() else opened


def _roles(state: State, markers: bool) -> ChargeOpened:
    enemies, limit = enemies_of(state, markers), 8 * state.scenario.inch
    working = [team for team in state.named(state.taking_part) if team.working]
    out = tuple(team.id for team in working if kept_out(state, team))
    working = [team for team in working if team.id not in out]
    idle = tuple(
        team.id
        for team in working
        if shot_at(state, team) is not None
        and not permitted(state, team, [enemy for enemy in enemies if any_within(team.base, [enemy], limit)])
    )
    assaulting = tuple(team.id for team in working if team.id not in idle)
    return ChargeOpened(assaulting, "charge.undefended" if markers else "charge.who", idle, markers, out)


def defenders(state: State) -> ChargeClosed:
    limit, assaulting = state.scenario.options.defending_range, state.engaged_teams()
    teams = [team for team in state.fighters(state.other_side) if any_within(team.base, assaulting, limit)]
    platoons = tuple(dict.fromkeys(team.platoon for team in teams))
    return ChargeClosed(tuple(team.id for team in teams), platoons, limit, "defend.who")


def _open(outcome: Outcome) -> None:
    state = outcome.state
    if not state.moved:
        opened = roles(state)
        if not state.decision or (opened.assaulting, opened.markers) != (state.assaulting, state.markers):
            outcome.emit(opened)
    outcome.ask("charge", state.side)


def _hold_fault(state: State, team: Team) -> tuple[str, str] | None:
    if team.id not in state.assaulting or not team.working:
        return "charge.who", "not-assaulting"
    if team.id in state.moved or team.id in state.held:
        return "charge.who", "moved" if team.id in state.moved else "held"
    if all(other.id in state.held or other.id == team.id for other in state.assaulting_teams()):
        return "charge.launch", "all-held"
    if state.round == 1 and not survey(state).can_launch(without=team.id):
        return "charge.launch", "last-contact"
    return None


def _hold(outcome: Outcome, command: Hold) -> None:
    if fault := _hold_fault(outcome.state, outcome.state.team(command.team)):
        outcome.breach(*fault, team=command.team)
    outcome.emit(TeamHeld(command.team, "charge.who"))


def _close(outcome: Outcome, _: Done) -> None:
    table = survey(outcome.state)
    if table.stalled:
        fault = unable(outcome.state)
        end_assault(
            outcome, "fall_short", fault.rule if fault else "charge.launch", None if fault else shortfall(table)
        )
        return
    if team := table.leader:
        outcome.breach("charge.spread", "wave-unfinished", team=team.id, enemies=tuple(e.id for e in table.fresh(team)))
    outcome.emit(defenders(outcome.state))
    state = outcome.state
    under_fire = state.scenario.options.defensive_fire and (state.round == 1 or state.breaking_through)
    outcome.fire("draw_fire" if under_fire else "close_charge")


def _wave_moves(table: Survey, team: Team) -> Iterator[Charge]:
    """The team's legal moves in the first wave, shortest first."""
    index = table.state.scenario.index
    enemies = sorted(table.fresh(team), key=lambda enemy: index[enemy.id])
    for _, enemy in nearest_first((length([team.base.centre, *(table.reach(team, e) or ())]), e) for e in enemies):
        if table.contacts_after(team, [enemy.id]) >= table.most:
            yield Charge(team.id, enemy.id)


def _following_move(table: Survey, team: Team) -> Charge | None:
    close = {enemy.id for enemy in table.within_charge(team)}
    first = None
    for _, enemy in table.followed(team):
        first = first or enemy
        if enemy.id not in close:
            break
        if table.reach(team, enemy) is not None:
            return Charge(team.id, enemy.id)
    return Charge(team.id, first.id, planned(table, team, first) or ()) if first else None


def _default(state: State) -> Answer:
    table = survey(state)
    if table.stalled:
        return Done()
    if table.leader:
        return next(_wave_moves(table, table.leader))
    return next((move for team in table.queue if (move := _following_move(table, team))), Done())


def _choices(state: State) -> Iterator[Answer]:
    table = survey(state)
    for team in () if table.stalled else table.queue:
        if not table.leader:
            enemies = islice(table.followed(team), LISTED_ENEMIES)
            yield from (Charge(team.id, enemy.id) for _, enemy in enemies if planned(table, team, enemy) is not None)
        elif table.is_next(team):
            yield from _wave_moves(table, team)
    yield from (Hold(team.id) for team in state.assaulting_teams() if not _hold_fault(state, team))
    if not table.leader:
        yield Done()


CHARGE = Step(_open, {Charge: charge, Hold: _hold, Done: _close}, _default, _choices)
