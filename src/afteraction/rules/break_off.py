"""BreakOff."""

from collections.abc import Iterator

from afteraction.geometry.escape import escape
from afteraction.geometry.measure import nearest_first, within
from afteraction.geometry.planner import Planner
from afteraction.model.commands import Answer, Done, Move
from afteraction.model.events import PlatoonBrokeOff, Range, TeamBrokeOff
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.check_win import pin
from afteraction.rules.full.bog import roll_after_move
from afteraction.rules.losses import destroy
from afteraction.rules.movement import Surroundings, free_move, living_team
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import nearest


def normal_move(team: Team, inch: int) -> int:
    if team.move is not None:
        return team.move
    return (6 if team.on_foot else 12 if team.is_vehicle else 2) * inch


def _is_leaving(state: State, team: Team) -> bool:
    return team.id in state.full.leaving or (team.platoon in state.breaking_off and team.id not in state.full.left)


def _caught(state: State) -> list[tuple[Team, Range]]:
    """The teams that would be Destroyed if the break off ended now."""
    assaulting, clearance = state.assaulting_teams(), state.scenario.options.break_off_clearance
    leaving = [team for team in state.teams if team.living and _is_leaving(state, team)]
    ranges = [(team, nearest(team, assaulting)) for team in leaving]
    return [(team, found) for team, found in ranges if found and within(found.distance, clearance)]


def _move(outcome: Outcome, command: Move) -> None:
    team = living_team(outcome, "break-off.move", command.team)
    if not _is_leaving(outcome.state, team) or not team.working:
        outcome.breach("break-off.move", "not-breaking-off", team=team.id)
    free_move(outcome, "break-off.move", command, normal_move(team, outcome.state.scenario.inch))
    roll_after_move(outcome, team.id)


def _close(outcome: Outcome, _: Done) -> None:
    state = outcome.state
    for team, found in _caught(state):
        destroy(outcome, team, "break-off.capture", found)
    pin(outcome, state.breaking_off, "break-off.capture")
    for platoon in state.breaking_off:
        outcome.emit(PlatoonBrokeOff(platoon, "break-off.capture"))
    for team in outcome.state.named(state.full.leaving):
        if team.living:
            outcome.emit(TeamBrokeOff(team.id, "motivation.independent"))
    outcome.fire("fight_on" if state.counterattacking else "give_ground")


def _escapes(state: State) -> Iterator[Answer]:
    """Those nearest the enemy go first, as they have the fewest places to go."""
    options, threats = state.scenario.options, [team.base for team in state.assaulting_teams()]
    for _, team in nearest_first((found.distance, team) for team, found in _caught(state)):
        if team.working and team.id not in state.moved:
            around, move = Surroundings.of(state, team), normal_move(team, state.scenario.inch)
            solid = [foe.base for foe in around.foes] + around.closed
            friends = [friend.base for friend in around.friends]
            # A base on a wall is legal here, but a last resort.
            for passable in [friends + around.walls, friends] if around.walls else [friends]:
                planner = Planner(team.base, move, solid, passable, tolerance=options.tolerance)
                if route := escape(team.base, planner, move, threats, options.break_off_clearance):
                    yield Move(team.id, route)
                    break
    yield Done()


WITHDRAW = Step(
    lambda outcome: outcome.ask("withdraw", outcome.state.other_side),
    {Move: _move, Done: _close},
    lambda state: next(_escapes(state)),
    _escapes,
)
