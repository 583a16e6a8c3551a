"""What the 4th edition asks of a scenario. Whatever it would silently ignore is refused by name."""

from collections.abc import Iterator

from msgspec.structs import asdict

from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say
from afteraction.model.options import Options
from afteraction.model.scenario import Scenario, Start
from afteraction.model.teams import Team
from afteraction.rules.shared.scenario_checks import check_openings, check_special_rules, check_weapons
from afteraction.rules.v4.distances import OPEN_TO_CHANGE, preset
from afteraction.rules.v4.specials import SPECIAL_RULES

_SPECIALS = {special.name: special for special in SPECIAL_RULES}

NOT_ITS_KEYS = (
    "carried_by",
    "slits",
    "mobility",
    "flamed",
    "tank_assault",
    "mortar",
    "warrior",
    "at_the_double",
    "lost",
    "held",
)
"""Those of the 3rd edition that have no meaning in this one."""
NOT_ITS_OPTIONS = tuple(option for option in Options.__struct_fields__ if option not in OPEN_TO_CHANGE)
NOT_ITS_VALUES = ("slow", "very-difficult", "bogged")
ALWAYS_IN_PLAY = (
    "arcs",
    "bogging",  # as the Cross, which gives difficult ground its meaning
    "defensive_fire",
    "flame",
    "independent_teams",
    "mixed_ratings",
    "sight",
    "special_rules",
    "vehicle_weapons",
)


def check_scenario(scenario: Scenario) -> None:
    if found := next(_not_of_this_edition(scenario), None):
        place, what = found
        raise InputError(
            say(
                "{place}: {what} is not part of the rules {rules}; leave it out",
                place=place,
                what=what,
                rules=scenario.rules,
            )
        )
    check_special_rules(scenario, _SPECIALS)
    for team in scenario.teams:
        if not (team.hit_on or scenario.platoon[team.platoon].hit_on):
            raise InputError(
                say(
                    "platoon {platoon}: `hit_on` is missing; give its Is Hit On as reckless, aggressive, careful or a "
                    "score",
                    platoon=team.platoon,
                )
            )
    check_weapons(scenario, _most_dice)
    check_openings(scenario)
    if scenario.start:
        _check_start(scenario, scenario.start)


def _not_of_this_edition(scenario: Scenario) -> Iterator[tuple[str, str]]:
    usual = asdict(preset(scenario.inch))
    for option, value in asdict(scenario.options).items():
        if option in NOT_ITS_OPTIONS and value != usual[option]:
            yield "options", f"`{option}`"
    for name in scenario.specials:
        yield "specials", say("the house rule {name}", name=quoted(name))
    for team in scenario.teams:
        place = say("team {name}", name=team.id)
        if team.is_bunker or team.kind == "man-packed":
            yield place, say("the kind {kind}", kind=team.kind)
        if team.status == "bogged":
            yield place, say("the status bogged")
        if team.carried_by:
            yield place, "`carried_by`"
    for number, piece in enumerate(scenario.terrain, 1):
        if piece.kind in NOT_ITS_VALUES:
            yield say("terrain {name}", name=number), say("`{kind}` ground", kind=piece.kind)
    if scenario.start and scenario.start.held:
        yield "start", "`held`"


def _most_dice(team: Team) -> int:
    dice = [max(weapon.rof, weapon.moving_rof or 0, weapon.pinned_rof or 0) for weapon in team.weapons]
    together = sum(most for most, weapon in zip(dice, team.weapons, strict=True) if weapon.machine_gun)
    return max(together, *dice)


def _check_start(scenario: Scenario, start: Start) -> None:
    if start.phase == "DefensiveFire" and start.round > 1:
        raise InputError(say("start, phase: DefensiveFire comes only in round 1"))
    for name in start.assaulting:
        if scenario.platoon[name].side == scenario.sides[0] and name != scenario.attacker:
            raise InputError(
                say(
                    "start, assaulting: of its side, only {attacker} is in the assault, not {name}",
                    attacker=scenario.attacker,
                    name=name,
                )
            )
