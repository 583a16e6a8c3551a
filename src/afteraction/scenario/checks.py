"""What must hold of a scenario, whether it came from a file, a log or a program."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from afteraction.geometry.base import GRAIN, halves
from afteraction.geometry.measure import overlap
from afteraction.model import limits
from afteraction.model.characters import is_plain
from afteraction.model.errors import InputError, quoted, unknown
from afteraction.model.language import say
from afteraction.model.scenario import Scenario, Start
from afteraction.model.teams import Team, one_word
from afteraction.model.units import MILLIMETRE, decimal
from afteraction.rules.registry import rule_set_of

NOT_IN_AN_ID = "#=>,!"
_ENDS_A_WORD = re.compile(f"[ {NOT_IN_AN_ID}]")


def check_scenario(scenario: Scenario) -> None:
    """Everything but overlaps, which a ruling can bring about and a log must therefore be able to hold."""
    _check_limits(scenario)
    _check_ids("platoon", [platoon.id for platoon in scenario.platoons])
    _check_ids("team", [team.id for team in scenario.teams])
    if scenario.specials:
        _check_ids("house rule", list(scenario.specials))
    check_sides(scenario)
    _check_teams(scenario)
    if scenario.has_passengers:
        _check_passengers(scenario)
    _check_terrain(scenario)
    rule_set_of(scenario).check_scenario(scenario)
    if scenario.start:
        _check_start(scenario, scenario.start)


def _check_limits(scenario: Scenario) -> None:
    terrain_points = sum(len(piece.points) + 2 * len(piece.openings or ()) for piece in scenario.terrain)
    for what, count, limit in (
        ("teams", len(scenario.teams), limits.TEAMS),
        ("platoons", len(scenario.platoons), limits.TEAMS),
        ("terrain points", terrain_points, limits.TERRAIN_POINTS),
        ("house rules", len(scenario.specials), limits.HOUSE_RULES),
        ("meta fields", len(scenario.meta), limits.META_FIELDS),
    ):
        if count > limit:
            raise InputError(f"{count} {what}; the limit is {limit}")


def check_sides(scenario: Scenario) -> None:
    sides = list(dict.fromkeys(platoon.side for platoon in scenario.platoons))
    if len(sides) != 2:
        raise InputError(f"platoons: an assault needs two sides, not {len(sides)} ({', '.join(map(quoted, sides))})")
    if scenario.attacker in sides and scenario.attacker not in scenario.platoon:
        own = ", ".join(platoon.id for platoon in scenario.platoons if platoon.side == scenario.attacker)
        raise InputError(f"attacker: {quoted(scenario.attacker)} is a side; name one of its platoons ({own})")
    _check_known("attacker", "platoon", [scenario.attacker], scenario.platoon)


def _check_teams(scenario: Scenario) -> None:
    platoons = scenario.platoon
    for team in scenario.teams:
        if team.platoon not in platoons:
            raise unknown("platoon", team.platoon, scenario.platoon).at(f"team {team.id}")
        if cause := _team_fault(team, scenario):
            raise InputError(f"team {team.id}: {cause}")
    if empty := scenario.platoon.keys() - {team.platoon for team in scenario.teams}:
        raise InputError(f"platoon {min(empty)}: it has no teams")


def _check_passengers(scenario: Scenario) -> None:
    carrier_of = {team.id: team.carried_by for team in scenario.teams if team.carried_by}
    for name, carrier in carrier_of.items():
        _check_known(f"team {name}, carried_by", "team", [carrier], scenario.index)
    for name, carrier in carrier_of.items():
        chain = [name, carrier]
        while chain[-1] in carrier_of and chain[-1] not in chain[:-1]:
            chain.append(carrier_of[chain[-1]])
        if chain[-1] in chain[:-1]:
            raise InputError(f"team {name}, carried_by: the carriers form a circle ({' in '.join(chain)})")
        if cause := _why_it_cannot_ride(
            scenario, scenario.teams[scenario.index[name]], scenario.teams[scenario.index[carrier]]
        ):
            raise InputError(f"team {name}, carried_by: {cause}")


def _why_it_cannot_ride(scenario: Scenario, team: Team, carrier: Team) -> str | None:
    if not carrier.is_vehicle:
        return f"only a tank or a transport carries a team, and {carrier.id} is of the kind {carrier.kind}"
    if team.is_vehicle or team.is_bunker:
        return f"only infantry and guns can be carried, and its kind is {team.kind}"
    if scenario.side_of[team.id] != scenario.side_of[carrier.id]:
        return f"{carrier.id} is an enemy"
    if team.living and not carrier.living:
        return f"{carrier.id} has been Destroyed, so give the passenger a place of its own or a status"
    return None if team.base.centre == carrier.base.centre else f"it is not where {carrier.id} is"


def _check_terrain(scenario: Scenario) -> None:
    for number, piece in enumerate(scenario.terrain, 1):
        least = 2 if piece.kind == "wall" else 3
        if len(set(piece.points)) < least:
            raise InputError(f"terrain {number}: {piece.kind} needs at least {least} different points")


def check_overlaps(scenario: Scenario) -> None:
    tolerance = scenario.options.tolerance
    standing = [team for team in scenario.teams if team.on_table]
    for index, team in enumerate(standing):
        for other in standing[:index]:
            if (depth := overlap(team.base, other.base)) > tolerance + 4 * GRAIN:
                raise InputError(
                    say(
                        "teams {one} and {other}: their bases overlap by {depth} mm, and tolerance is {tolerance} mm. "
                        "Move one, or raise `tolerance` under [options] (5 suits positions taken by tape)",
                        one=other.id,
                        other=team.id,
                        depth=decimal(depth / MILLIMETRE, 2),
                        tolerance=decimal(tolerance / MILLIMETRE, 2),
                    )
                )


def check_weapons_can_be_typed(scenario: Scenario) -> None:
    """Never asked of a log: which characters are letters depends on the version of Python."""
    if "fire" not in rule_set_of(scenario).decisions:
        return
    for team in scenario.teams:
        words = {one_word(weapon.name) for weapon in team.weapons}
        if "" in words or len(words) < len(set(team.weapons)):
            raise InputError(
                f"team {team.id}: `fire` picks a weapon by the letters and digits of its name, so different weapons "
                "need different names"
            )


def _check_ids(what: str, ids: list[str]) -> None:
    if len(set(ids)) == len(ids) and _is_one_word("".join(ids)):
        return
    for name, count in Counter(ids).items():
        if count > 1:
            raise InputError(f"{what} {quoted(name)}: duplicate id, used {count} times")
        if not _is_one_word(name):
            raise InputError(f"{what} {quoted(name)}: an id is one word, without any of {' '.join(NOT_IN_AN_ID)}")


def _is_one_word(name: str) -> bool:
    return is_plain(name) and not _ENDS_A_WORD.search(name)


def _check_known(where: str, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(what, name, known).at(where)


def _team_fault(team: Team, scenario: Scenario) -> str | None:
    if team.shot_at:
        _check_known(f"team {team.id}, shot_at", "platoon", [team.shot_at], scenario.platoon)
        if scenario.platoon[team.shot_at].side == scenario.platoon[team.platoon].side:
            return f"shot_at names {team.shot_at}, a platoon of its own side"
    base = team.base
    if abs(base[0]) > limits.COORDINATE or abs(base[1]) > limits.COORDINATE:
        return f"it is more than {limits.COORDINATE // 1_000_000} m from the origin"
    if base[2:] != halves(team.size, team.facing):
        return "its base does not match its size and facing"
    if team.slits is not None and not team.is_bunker:
        return f"only a bunker has slits, and its kind is {team.kind}"
    if (team.mobility or team.move) and team.is_bunker:
        return "a bunker never moves, so it has no `mobility` or `move`"
    if team.flamed and not team.is_vehicle:
        return f"only a vehicle can be `flamed`, and its kind is {team.kind}"
    if team.armour and not team.is_vehicle and team.kind != "turret-bunker":
        return f"only a tank or a transport has armour, and its kind is {team.kind}"
    if team.mortar and not team.is_gun:
        return f"only a gun or a man-packed gun is a mortar, and its kind is {team.kind}"
    if len(team.weapons) > limits.WEAPONS:
        return f"{len(team.weapons)} weapons; the limit is {limits.WEAPONS}"
    return None if team.status == "active" else team.why_never(team.status)


def _check_start(scenario: Scenario, start: Start) -> None:
    for field in ("assaulting", "broken_off"):
        _check_known(f"start, {field}", "platoon", getattr(start, field), scenario.platoon)
    if len({scenario.platoon[name].side for name in start.assaulting}) != 1:
        raise InputError("start, assaulting: name one or more platoons, all of one side")
    if both := set(start.assaulting) & set(start.broken_off):
        raise InputError(f"start: {min(both)} cannot be both assaulting and broken_off")
    if start.hits and start.phase in ("ChargeIntoContact", "DefensiveFire", "RollToHit"):
        raise InputError(f"start, hits: nobody has rolled yet in {start.phase}; start at Allocate or later")
    for field in ("hits", "held"):
        _check_known(f"start, {field}", "team", getattr(start, field), scenario.index)
        for name, count in Counter(getattr(start, field)).items():
            team = scenario.teams[scenario.index[name]]
            if team.platoon not in start.assaulting or not team.working or team.carried_by:
                raise InputError(f"start, {field}: {name} is not a working team of an assaulting platoon")
            if count > 1:
                raise InputError(f"start, {field}: {name} is named {count} times")
