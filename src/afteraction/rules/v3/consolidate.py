"""Consolidate."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.geometry.measure import nearest_first
from afteraction.model.commands import Breakthrough, Done, Move
from afteraction.model.language import mark
from afteraction.rules.shared.movement import free_move, living_team
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.v3 import bogging
from afteraction.rules.v3.breakthrough import break_through

MOVE = Rule(
    "consolidate.move",
    "book",
    mark(
        "The winner's Assaulting teams, guns aside, may each move 4\"/10 cm, "
        'ending more than 2"/5 cm from every working enemy.'
    ),
    mark("The book says that the winner consolidates; the distances and who may move are unconfirmed."),
)


def _open(play: Play) -> None:
    play.ask("consolidate", play.state.side)


def _move(play: Play, command: Move) -> None:
    team = living_team(play, MOVE, command.team)
    if team not in play.state.assaulting_teams():
        play.breach(MOVE, "not-assaulting", team=team.id)
    elif team.is_gun:
        play.breach(MOVE, "gun", team=team.id)
    slide = free_move(play, MOVE, command, play.options.consolidate_move)
    side_of = play.scenario.side_of
    enemies = [other for other in play.state.teams if other.working and side_of[other.id] != side_of[team.id]]
    limit = play.distance["consolidate_clearance"]
    if too_close := nearest_first(those_within(slide.end, enemies, limit)):
        distance, enemy = too_close[0]
        play.breach(MOVE, "too-close", team=team.id, enemy=enemy.id, distance=distance, limit=limit)
    bogging.check_after_move(play, team.id)


CONSOLIDATE = DecisionPoint(_open, {Move: _move, Done: lambda play, _: play.end_phase(), Breakthrough: break_through})
