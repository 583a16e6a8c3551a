"""A question's platoons as a scenario, picked up as the charge closes.

The measured side stands abreast, each team at its distance from a line. Every enemy's front runs all along that line.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from afteraction.analysis.forces import Force, Forces
from afteraction.engine.rule_set import RuleSet
from afteraction.geometry.base import FULL_TURN, place
from afteraction.model import limits
from afteraction.model.errors import BeyondRuleSet, InputError, quoted
from afteraction.model.language import printable, say
from afteraction.model.questions import MOST, Described, FireQuestion, Question, SaveQuestion
from afteraction.model.scenario import Scenario, Start
from afteraction.model.teams import Platoon, Team
from afteraction.model.units import MILLIMETRE, UNIT, Units
from afteraction.scenario.form import Distance
from afteraction.scenario.load import draft_scenario
from afteraction.scenario.typed_values import fit

_UNMEASURED = 6 * MILLIMETRE
"""Close enough for any rule, and not in contact."""
_LANE = 100 * MILLIMETRE
_UNREAD_RATINGS = {"skill": "trained", "motivation": "confident", "hit_on": "careful"}
_AS_IN_A_SCENARIO = (
    "kind",
    "profile",
    "armour",
    "rating",
    "mobility",
    "concealed",
    "moved",
    "flamed",
    "independent",
    "warrior",
    "heavy_weapon",
    "dashed",
    "assault",
    "save",
)


class _Measured(Struct):
    units: Units
    distance: Distance


class _Standing(NamedTuple):
    team: Team
    distance: int | None  # none in the second rank


def small_table(rule_set: RuleSet, forces: Forces, question: Question) -> Scenario:
    everyone = (*forces.defenders, forces.attacker)
    units = question.units or _units_typed(everyone)
    draft = _drafted(rule_set, everyone, units)
    platoons: list[Platoon] = []
    standing: list[_Standing] = []
    drafted = list(zip(everyone, draft.platoons, strict=True))
    if forces.attacker_is_measured:
        drafted.reverse()  # the teams that the answer is about have first call on their names
    for force, platoon in drafted:
        name = _unused(force.name, {other.id for other in platoons})
        own = [replace(team, platoon=name) for team in draft.teams if team.platoon == platoon.id]
        of_a_team = tuple(one for one in platoon.special if _needs_a_team(rule_set, one))
        platoons.append(
            replace(platoon, id=name, special=tuple(one for one in platoon.special if one not in of_a_team))
        )
        is_measured = (force is forces.attacker) == forces.attacker_is_measured
        first = len(standing)
        _muster(standing, force, own, units, is_measured=is_measured)
        leader = standing[first].team
        standing[first] = standing[first]._replace(team=replace(leader, special=leader.special + of_a_team))
    attacker = platoons[0 if forces.attacker_is_measured else -1].id
    if len(standing) > limits.TEAMS:
        raise InputError(say("{count} teams; the limit is {limit}", count=len(standing), limit=limits.TEAMS))
    teams = _placed(standing, attacker, attacker_is_measured=forces.attacker_is_measured)
    scenario = replace(draft, attacker=attacker, platoons=tuple(platoons), teams=tuple(teams), laid_out=False)
    scenario = replace(_with_its_figures(rule_set, scenario, question), start=Start(1, "RollToHit", (attacker,)))
    try:
        rule_set.check_scenario(scenario)
    except InputError as error:
        raise _as_asked(error, ("teams", "targets", "shooters")) from None
    return scenario


def _as_asked(error: InputError, platoons: Iterable[str]) -> InputError:
    """Without what only a scenario has: advice about its keys, and the names that these platoons were given."""
    message = error.plainly if isinstance(error, BeyondRuleSet) else str(error)
    places = "|".join(re.escape(say("platoon {name}", name=name)) for name in platoons)
    return InputError(re.sub(f"^(?:{places})[,:] ", "", message))


def _needs_a_team(rule_set: RuleSet, special: str) -> bool:
    return special in rule_set.special_named and rule_set.special_named[special].needs_a_team


def _units_typed(forces: tuple[Force, ...]) -> Units:
    typed = []
    for force in forces:
        typed += [str(team.distance) for team in force.teams if team.distance not in (None, 0, "0")]
    metric = all(re.fullmatch(r"[\d., ]+(?:[cm]m|[см]м)", text, re.IGNORECASE) for text in typed)
    return "cm" if typed and metric else "in"


def _name_of(team: Described, number: int) -> str:
    return team.name or chr(ord("A") + number % 26) * (1 + number // 26)


def _drafted(rule_set: RuleSet, forces: tuple[Force, ...], units: Units) -> Scenario:
    """The scenario's reader knows the profiles and the printed forms."""
    unread = {key: word for key, word in _UNREAD_RATINGS.items() if key not in rule_set.keys_not_played}
    platoons = []
    for number, force in enumerate(forces):
        platoons.append(
            {
                "id": str(number),
                "side": "attackers" if force is forces[-1] else "defenders",
                **unread,
                **force.ratings,
                "special": list(force.special),
                "pinned": force.pinned,
                "lost": force.lost_earlier,
                "teams": [_as_in_a_file(team, _name_of(team, place)) for place, team in enumerate(force.teams)],
            }
        )
    rules = {"rules": rule_set.id, "revision": rule_set.revision}
    try:
        return draft_scenario({"units": units, **rules, "attacker": platoons[-1]["id"], "platoons": platoons})
    except InputError as error:
        raise _as_asked(error, map(str, range(len(forces)))) from None


def _as_in_a_file(team: Described, name: str) -> dict[str, Any]:
    fields = {key: getattr(team, key) for key in _AS_IN_A_SCENARIO if getattr(team, key)}
    fields |= {key: list(getattr(team, key)) for key in ("weapons", "special") if getattr(team, key)}
    if not team.profile:
        fields.setdefault("kind", "infantry")
    if team.top is not None:
        if team.armour:
            raise InputError(say("its armour is given twice")).at(name)
        fields["armour"] = {"front": 0, "side": team.side or 0, "top": team.top}
    return fields | {"id": name[: limits.NAME], "at": [0, 0], "status": team.status}


def _unused(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "'"
    return name


def _muster(standing: list[_Standing], force: Force, drafted: list[Team], units: Units, *, is_measured: bool) -> None:
    """Add the force's teams. Those that were described together have ids of their own, and share a name."""
    names = [_name_of(team, number) for number, team in enumerate(force.teams)]
    if (count := sum(team.count for team in force.teams)) > MOST:
        raise InputError(say("{count} teams; the limit is {limit}", count=count, limit=MOST)).at(force.name)
    taken = {one.team.id for one in standing}

    def add(team: Team, name: str, distance: int | None) -> str:
        name = _unused(name, taken)
        taken.add(name)
        standing.append(_Standing(replace(team, id=name), distance))
        return name

    for name, described, team in zip(names, force.teams, drafted, strict=True):
        if names.count(name) > 1:
            raise InputError(say("two teams have the name {name}", name=quoted(name)))
        _check(name, described, team, is_measured=is_measured)
        distance = _distance(name, described, units) if is_measured else 0
        team = replace(team, name=name if described.count == 1 else f"{name} ×{described.count}")
        for number in range(1, described.count + 1):
            added = add(team, name if described.count == 1 else f"{name} {number}", distance)
            if described.carrying:
                add(Team("", team.platoon, "infantry", team.size, team.base, carried_by=added), f"{added}+", distance)
    for _ in range(force.lost_now):
        add(Team("", drafted[0].platoon, "infantry", drafted[0].size, drafted[0].base), "lost", 0)


def _check(name: str, described: Described, team: Team, *, is_measured: bool) -> None:
    has_armour = described.top is not None or described.armour
    if not team.is_vehicle and team.kind != "turret-bunker" and (has_armour or team.status != "active"):
        raise InputError(say("{name}: only a tank or a transport has armour, or can be disabled", name=printable(name)))
    if described.carrying and not team.is_vehicle:
        raise InputError(say("only a vehicle carries passengers")).at(name)
    if described.second_rank and described.distance is not None:
        raise InputError(say("give either its distance or `second_rank`")).at(name)
    if (described.distance is not None or described.second_rank) and not is_measured:
        raise InputError(say("in this question, the distances go with the other side's teams")).at(name)


def _distance(name: str, team: Described, units: Units) -> int | None:
    if team.second_rank:
        return None
    if team.distance is None:
        return _UNMEASURED
    try:
        return round(fit({"units": units, "distance": team.distance}, _Measured).distance * UNIT[units])
    except InputError as error:
        raise error.at(name) from None


def _placed(standing: list[_Standing], attacker: str, *, attacker_is_measured: bool) -> list[Team]:
    teams: list[Team] = []
    for lane, (team, distance) in enumerate(standing):
        front, depth = team.size
        if team.carried_by:
            teams.append(replace(team, base=teams[-1].base))
        elif distance is None:
            friends_lane, friend = _first_rank(standing, team)
            behind = place((friends_lane * _LANE, -friend.size[1] - depth // 2), team.size, 0)
            teams.append(replace(team, facing=0, base=behind))
        elif (team.platoon == attacker) == attacker_is_measured:
            teams.append(replace(team, facing=0, base=place((lane * _LANE, -distance - depth // 2), team.size, 0)))
        else:
            line = place((0, depth // 2), (2 * len(standing) * _LANE + front, depth), FULL_TURN // 2)
            teams.append(replace(team, facing=FULL_TURN // 2, base=line))
    return teams


def _first_rank(standing: list[_Standing], team: Team) -> tuple[int, Team]:
    """The lane and the friend behind which a team stands: one of its own kind, if any of those touches the enemy."""
    friends = [
        (lane, one.team) for lane, one in enumerate(standing) if one.team.platoon == team.platoon and one.distance == 0
    ]
    if not friends:
        raise InputError(say("a second rank needs a team that touches the enemy")).at(team.name)
    return min(friends, key=lambda friend: friend[1].kind != team.kind)


def _with_its_figures(rule_set: RuleSet, scenario: Scenario, question: Question) -> Scenario:
    """The facts that are no part of a team's description."""
    flame_needs_skill = "shooter_rating" not in rule_set.asking.facts_not_played
    if isinstance(question, FireQuestion) and flame_needs_skill and not question.shooter_rating:
        for team in scenario.teams:
            if team.platoon != scenario.attacker and any(weapon.flame for weapon in team.weapons):
                raise InputError(say("flame hits on its own platoon's Skill, so give the shooters' rating"))
    if not isinstance(question, SaveQuestion):
        return scenario
    *others, scorer = scenario.teams
    options = replace(scenario.options, failed_firepower=question.failed_firepower or scenario.options.failed_firepower)
    return replace(scenario, teams=(*others, replace(scorer, tank_assault=question.tank_assault)), options=options)
