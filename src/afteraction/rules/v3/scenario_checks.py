"""What each of the 3rd edition's rule sets asks of a scenario, beyond what all rule sets do."""

from collections.abc import Iterator
from itertools import pairwise

from afteraction.geometry.base import Point
from afteraction.geometry.measure import foot, length
from afteraction.model import limits
from afteraction.model.errors import InputError, quoted, unknown
from afteraction.model.scenario import Scenario
from afteraction.model.teams import Team
from afteraction.model.terrain import Terrain
from afteraction.rules.v3.options import GROUPS
from afteraction.rules.v3.special.catalogue import SPECIAL_RULES

_SPECIALS = {special.name: special for special in SPECIAL_RULES}


def check_core(scenario: Scenario) -> None:
    """What the core would silently ignore is refused."""
    for place, feature in _parts_of_the_full_rules(scenario):
        raise InputError(f'{place}: {feature} belongs to v3-full; set rules = "v3-full", or leave it out')


def _parts_of_the_full_rules(scenario: Scenario) -> Iterator[tuple[str, str]]:
    for option in (*GROUPS, "breakthrough_range"):
        if getattr(scenario.options, option) is not None:
            yield "options", f"`{option}`"
    for platoon in scenario.platoons:
        for key in ("at_the_double", "lost"):
            if getattr(platoon, key):
                yield f"platoon {platoon.id}", f"`{key}`"
        for name in platoon.special:
            yield f"platoon {platoon.id}", f"the special rule {quoted(name)}"
    for team in scenario.teams:
        yield from _parts_on_a_team(team)
    for number, piece in enumerate(scenario.terrain, 1):
        if piece.openings is not None:
            yield f"terrain {number}", "`openings`"
        if piece.rough:
            yield f"terrain {number}", f"`{piece.kind}` ground"
    if scenario.start and scenario.start.phase == "DefensiveFire":
        yield "start", "the phase DefensiveFire"


def _parts_on_a_team(team: Team) -> Iterator[tuple[str, str]]:
    for key in ("concealed", "moved", "independent", "warrior"):
        if getattr(team, key):
            yield f"team {team.id}", f"`{key}`"
    for name in team.special:
        yield f"team {team.id}", f"the special rule {quoted(name)}"
    for weapon in team.weapons:
        for key in ("range", "pinned_rof", "machine_gun"):
            value = getattr(weapon, key)
            if value is not None and value is not False:
                yield f"team {team.id}, weapon {quoted(weapon.name)}", f"`{key}`"


def check_full(scenario: Scenario) -> None:
    for platoon in scenario.platoons:
        _check_known(f"platoon {platoon.id}", platoon.special)
        for name in platoon.special:
            if _SPECIALS[name].needs_a_team:
                raise InputError(f"platoon {platoon.id}, special: {name} is measured from a base, so name it on a team")
    for team in scenario.teams:
        _check_known(f"team {team.id}", team.special)
        _check_weapon_names(team)
    for side in scenario.sides:
        dice = sum(_most_dice(team) for team in scenario.teams if team.weapons and scenario.side_of[team.id] == side)
        if dice > limits.FIRE_DICE:
            raise InputError(f"side {quoted(side)} could fire {dice:,} dice; the limit is {limits.FIRE_DICE}")
    for number, piece in enumerate(scenario.terrain, 1):
        _check_openings(f"terrain {number}, openings", piece)
    start = scenario.start
    if start and start.phase == "DefensiveFire" and not (scenario.options.defensive_fire and start.round == 1):
        raise InputError("start, phase: DefensiveFire comes only in round 1, with the option defensive_fire")


def _check_known(place: str, specials: tuple[str, ...]) -> None:
    for name in specials:
        if name not in _SPECIALS:
            raise unknown("special rule", name, _SPECIALS).at(f"{place}, special")


def _check_weapon_names(team: Team) -> None:
    if len(team.weapons) > 1 and len({weapon.name for weapon in team.weapons}) < len(set(team.weapons)):
        raise InputError(
            f"team {team.id}: `fire` picks a weapon by its name, so different weapons need different names"
        )


def _most_dice(team: Team) -> int:
    best = max(max(weapon.rof, weapon.pinned_rof or 0) for weapon in team.weapons)
    return best + len(team.weapons) - 1


def _check_openings(place: str, piece: Terrain) -> None:
    if piece.openings is not None and piece.kind != "building":
        raise InputError(f"{place}: only a building has them, and this is {piece.kind}")
    sides = list(pairwise([*piece.points, piece.points[0]]))
    for number, ends in enumerate(piece.openings or (), 1):
        on_a_side = any(_lies_on(ends[0], side) and _lies_on(ends[1], side) for side in sides)
        if not on_a_side or length(ends) < 1_000:
            raise InputError(
                f"{place}: opening {number} must run between two different points on one side of the building"
            )


def _lies_on(point: Point, side: tuple[Point, Point]) -> bool:
    x, y = foot(*point, *side)
    return length([point, (round(x), round(y))]) <= 10
