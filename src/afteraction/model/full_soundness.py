"""What must hold of the parts of a scenario that only `v3-full` has."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from afteraction.geometry.measure import foot, length
from afteraction.model import limits
from afteraction.model.errors import InputError, quoted, unknown
from afteraction.model.options import GROUPS
from afteraction.model.scenario import Scenario
from afteraction.model.special import SPECIALS
from afteraction.model.teams import Team, one_word
from afteraction.model.terrain import Terrain


def check_full(scenario: Scenario) -> None:
    if scenario.rules == "v3-core":
        for place, feature in _features(scenario):
            raise InputError(f'{place}: {feature} belongs to v3-full; set rules = "v3-full", or leave it out')
        return
    for platoon in scenario.platoons:
        _check_specials(f"platoon {platoon.id}", platoon.special)
        for name in (name for name in platoon.special if SPECIALS[name].needs_a_team):
            raise InputError(f"platoon {platoon.id}, special: {name} is measured from a base, so name it on a team")
    for team in scenario.teams:
        if team.special:
            _check_specials(f"team {team.id}", team.special)
        if len(team.weapons) > 1 or (team.weapons and not one_word(team.weapons[0].name)):
            _check_weapons(team)
    for side in scenario.sides:
        armed = [team for team in scenario.teams if scenario.side_of[team.id] == side and team.weapons]
        dice = sum(
            max(max(one.rof, one.pinned_rof or 0) for one in team.weapons) + len(team.weapons) - 1 for team in armed
        )
        if dice > limits.FIRE_DICE:
            raise InputError(f"side {quoted(side)} could fire {dice:,} dice; the limit is {limits.FIRE_DICE}")
    for number, piece in enumerate(scenario.terrain, 1):
        _check_openings(f"terrain {number}, openings", piece)
    start = scenario.start
    if start and start.phase == "DefensiveFire" and not (scenario.options.defensive_fire and start.round == 1):
        raise InputError("start, phase: DefensiveFire comes only in round 1, with the option defensive_fire")


def _features(scenario: Scenario) -> Iterator[tuple[str, str]]:
    def used(place: str, holder: object, names: Iterable[str], unset: object = None) -> Iterator[tuple[str, str]]:
        return (
            (place, f"`{name}`") for name in names if (value := getattr(holder, name)) is not None and value != unset
        )

    yield from used("options", scenario.options, (*GROUPS, "breakthrough_range"))
    for platoon in scenario.platoons:
        yield from used(f"platoon {platoon.id}", platoon, ("at_the_double", "lost"), 0)
        yield from ((f"platoon {platoon.id}", f"the special rule {quoted(name)}") for name in platoon.special)
    for team in filter(_uses_full, scenario.teams):
        yield from used(f"team {team.id}", team, ("concealed", "moved", "independent", "warrior"), False)
        yield from ((f"team {team.id}", f"the special rule {quoted(name)}") for name in team.special)
        for weapon in team.weapons:
            yield from used(f"team {team.id}, weapon {quoted(weapon.name)}", weapon, ("range", "pinned_rof"))
            yield from used(f"team {team.id}, weapon {quoted(weapon.name)}", weapon, ["machine_gun"], False)
    for number, piece in enumerate(scenario.terrain, 1):
        yield from used(f"terrain {number}", piece, ["openings"])
        yield from [(f"terrain {number}", f"`{piece.kind}` ground")] * piece.rough
    if scenario.start and scenario.start.phase == "DefensiveFire":
        yield "start", "the phase DefensiveFire"


def _uses_full(team: Team) -> bool:
    """A quick first look, as every log that is opened comes through here."""
    ranged = team.weapons and any(
        one.range is not None or one.pinned_rof is not None or one.machine_gun for one in team.weapons
    )
    return bool(ranged or team.special or team.concealed or team.moved or team.independent or team.warrior)


def _check_specials(place: str, names: tuple[str, ...]) -> None:
    for name in (name for name in names if name not in SPECIALS):
        raise unknown("special rule", name, SPECIALS).at(f"{place}, special")


def _check_weapons(team: Team) -> None:
    words = {one_word(weapon.name) for weapon in team.weapons}
    if "" in words or len(words) < len(set(team.weapons)):
        raise InputError(
            f"team {team.id}: `fire` picks a weapon by its name, so different weapons need different names"
        )


def _check_openings(place: str, piece: Terrain) -> None:
    if piece.openings is not None and piece.kind != "building":
        raise InputError(f"{place}: only a building has them, and this is {piece.kind}")
    sides = list(pairwise([*piece.points, piece.points[0]]))
    for number, ends in enumerate(piece.openings or (), 1):
        off = min(max(length([end, _rounded(foot(*end, *side))]) for end in ends) for side in sides)
        if off > 10 or length(ends) < 1_000:
            raise InputError(
                f"{place}: opening {number} must run between two different points on one side of the building"
            )


def _rounded(spot: tuple[float, float]) -> tuple[int, int]:
    return round(spot[0]), round(spot[1])
