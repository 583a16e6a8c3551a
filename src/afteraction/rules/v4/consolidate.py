"""Consolidate."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.model.commands import Done, Move
from afteraction.model.language import mark
from afteraction.rules.shared.movement import free_move, living_team
from afteraction.rules.shared.ranges import nearest_working_enemy
from afteraction.rules.v4 import cross

MOVE = Rule(
    "v4.consolidate",
    "secondary",
    mark(
        "The winner's working teams in the assault, guns aside, may each move 4\"/10 cm. One that moves ends more "
        'than 2"/5 cm from every working enemy.'
    ),
    name=mark("Moving to consolidate"),
)


def _open(play: Play) -> None:
    play.ask("consolidate", play.state.side)


def _move(play: Play, command: Move) -> None:
    team = living_team(play, MOVE, command.team)
    if team.id not in play.state.taking_part or not team.working:
        play.breach(MOVE, "takes-no-part", team=team.id)
    elif team.is_gun:
        play.breach(MOVE, "gun", team=team.id)
    free_move(play, MOVE, command, play.options.consolidate_move, blank_wall=MOVE)
    limit = play.distance["consolidate_clearance"]
    closest = nearest_working_enemy(play.state, play.state.team(team.id))
    if closest and closest.within(limit):
        play.breach(MOVE, "too-close", team=team.id, enemy=closest.other, distance=closest.distance, limit=limit)
    cross.test_after_a_move(play, team.id)


CONSOLIDATE = DecisionPoint(_open, {Move: _move, Done: lambda play, _: play.end_phase()})
