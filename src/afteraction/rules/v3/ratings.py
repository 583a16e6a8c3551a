"""The Skill and Motivation that a platoon uses."""

from afteraction.engine.rule import Rule
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import MOTIVATION, SKILL, Motivation, Skill, Team

MIXED = Rule(
    "rating.mixed",
    "book",
    mark("From revision 2. A platoon uses the worst Skill and the worst Motivation of its living teams."),
)


def skill_of(state: State, platoon: str) -> Skill:
    usual = state.scenario.platoon[platoon].skill
    return max(
        (team.skill or usual for team in _teams_that_count(state, platoon)), key=SKILL.__getitem__, default=usual
    )


def motivation_of(state: State, platoon: str) -> Motivation:
    usual = state.scenario.platoon[platoon].motivation
    ratings = (team.motivation or usual for team in _teams_that_count(state, platoon))
    return max(ratings, key=MOTIVATION.__getitem__, default=usual)


def skill_score(state: State, platoon: str) -> int:
    return SKILL[skill_of(state, platoon)]


def motivation_score(state: State, platoon: str) -> int:
    return MOTIVATION[motivation_of(state, platoon)]


def _teams_that_count(state: State, platoon: str) -> list[Team]:
    if not state.scenario.options.mixed_ratings or platoon not in state.scenario.mixed_platoons:
        return []
    return [team for team in state.teams if team.platoon == platoon and team.living]
