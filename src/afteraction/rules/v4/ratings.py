"""The scores that a team or a platoon uses: its own, or else its platoon's, or else the usual one."""

from afteraction.model.state import State
from afteraction.model.teams import Platoon, Team, as_a_score

USUAL_CROSS = 3


def is_hit_on(state: State, team: Team) -> int:
    score = team.hit_on or state.platoon_of(team).hit_on
    assert score
    return score


def assault_score(state: State, team: Team) -> int:
    platoon = state.platoon_of(team)
    return team.assault or platoon.assault or as_a_score(team.skill or platoon.skill)


def counterattack_score(platoon: Platoon) -> int:
    return platoon.counterattack or as_a_score(platoon.motivation)


def remount_score(state: State, team: Team) -> int:
    platoon = state.platoon_of(team)
    return team.remount or platoon.remount or as_a_score(team.motivation or platoon.motivation)


def save_score(team: Team) -> int:
    return team.save or (3 if team.kind == "infantry" else 4)


def cross_score(team: Team) -> int:
    return team.cross or USUAL_CROSS
