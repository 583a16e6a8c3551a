"""What a scenario may hold, and probably does not mean. Released scenarios hold such things, so none is refused."""

from collections.abc import Iterator
from itertools import pairwise

from afteraction.geometry.base import Point
from afteraction.geometry.measure import crosses
from afteraction.model.language import printable, say
from afteraction.model.scenario import Scenario
from afteraction.rules.shared.ground import stands_in


def scenario_warnings(scenario: Scenario) -> list[str]:
    """Sentences for whoever set the table up."""
    doubts = [*_of_the_terrain(scenario), *_of_the_start(scenario)]
    warnings = [printable(say("Warning: {doubt}", doubt=doubt)) for doubt in doubts]
    if scenario.laid_out:
        warnings.insert(0, say("Positions are assumed: none were given, so the sides were laid out in ranks."))
    return warnings


def _of_the_terrain(scenario: Scenario) -> Iterator[str]:
    options = scenario.options
    for number, piece in enumerate(scenario.terrain, 1):
        if piece.kind == "wall":
            continue
        if _crosses_itself(piece.points):
            yield say(
                "The outline of terrain {number} crosses itself. List its points in order round it.", number=number
            )
        shut_out = [
            team for team in scenario.teams if team.living and team.on_table and not piece.admits(team, options)
        ]
        if names := [
            team.id for team in shut_out if not team.is_bunker and stands_in(team.base, piece, options.tolerance)
        ]:
            yield say(
                "Standing in terrain {number}, which is closed to them: {teams}.",
                number=number,
                teams=scenario.names.team.listed(names),
            )


def _crosses_itself(points: tuple[Point, ...]) -> bool:
    """A sweep from left to right, so that each side meets only those that are above or below it."""
    sides = sorted(sorted(side) for side in pairwise([*points, points[0]]))
    abreast: list[list[Point]] = []
    for left, right in sides:
        abreast = [side for side in abreast if side[1][0] >= left[0]]
        for start, end in abreast:
            if not {start, end} & {left, right} and crosses(left, right, start, end):
                return True
        abreast.append([left, right])
    return False


def _of_the_start(scenario: Scenario) -> Iterator[str]:
    start = scenario.start
    if start and start.round == 1 and scenario.attacker not in start.assaulting:
        yield say(
            "Round 1 is the attacker's, {attacker}, but [start] gives it to {platoons}. "
            "For a counterattack, set round = 2.",
            attacker=scenario.names.platoon.with_id(scenario.attacker),
            platoons=", ".join(map(scenario.names.platoon.with_id, start.assaulting)),
        )
