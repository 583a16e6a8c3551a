"""Who may give Defensive Fire, at whom, and with how many dice."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.events import Barred, Range, Shot
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Team, Weapon
from afteraction.rules.shared.arcs import in_arc
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.sight import sees_through_openings
from afteraction.rules.shared.volley import weapon_named
from afteraction.rules.v4.contact import contacts_of
from afteraction.rules.v4.harm import harm_of_fire
from afteraction.rules.v4.limited import Ration
from afteraction.rules.v4.ratings import is_hit_on
from afteraction.rules.v4.roles import DEFENDING

DICE = Rule(
    "v4.fire.dice",
    "secondary",
    mark(
        'Each working Defending team may fire one weapon at Assaulting teams within 8"/20 cm that are in range and '
        "in sight. It has its Halted ROF, or its pinned ROF if it is unarmoured and Pinned Down. A vehicle's "
        "machine-guns fire together as one weapon, each at its own ROF. Only so many of a platoon's teams may use "
        "a Limited weapon."
    ),
    mark("The part on machine-guns is unconfirmed. That a weapon keeps to an arc, if it is given one, is a reading."),
    name=mark("Dice for Defensive Fire"),
)


def why_not_fire(table: Table, team: Team) -> Barred | None:
    if team not in table.state.defending_teams():
        return Barred(team.id, DEFENDING.id, "not-in-the-assault")
    if not team.working:
        return Barred(team.id, DICE.id, "not-a-shooter")
    if not any(_rof(table.state, team, weapon) for weapon in team.weapons):
        return Barred(team.id, DICE.id, "unarmed")
    if team.is_vehicle and _sneaked_up_on(table, team):
        return Barred(team.id, SNEAK.id, "sneaked-up-on")
    if not any(shots(table, team, weapon) for weapon in team.weapons):
        return Barred(team.id, DICE.id, "no-target")
    return None


def range_of(table: Table, weapon: Weapon) -> int:
    most = table.distance["defensive_fire"]
    return most if weapon.range is None else min(most, weapon.range)


def in_sights(table: Table, team: Team, weapon: Weapon) -> list[Range]:
    found = []
    for distance, target in those_within(team.base, table.state.assaulting_teams(), range_of(table, weapon)):
        if in_arc(team, weapon, target, table.options) and sees_through_openings(table.scenario, team, target):
            found.append(Range(team.id, target.id, distance))
    return found


def shots(table: Table, team: Team, chosen: Weapon) -> list[Shot]:
    state = table.state
    together = team.is_vehicle and chosen.machine_gun
    fired = []
    for weapon in [weapon for weapon in team.weapons if weapon.machine_gun] if together else [chosen]:
        dice = _rof(state, team, weapon)
        if dice and (targets := in_sights(table, team, weapon)):
            needs = min(_score_to_hit(state, state.team(found.other)) for found in targets)
            fired.append(Shot(team.id, weapon.name, dice, needs, tuple(targets)))
    return fired


def _rof(state: State, team: Team, weapon: Weapon) -> int:
    if team.armour or team.platoon not in state.pinned:
        return weapon.rof
    return next(rof for rof in (weapon.pinned_rof, weapon.moving_rof, weapon.rof) if rof is not None)


SNEAK = Rule(
    "v4.fire.sneak",
    "secondary",
    mark("A vehicle may not fire if it is contacted by infantry that began Concealed, and had neither moved nor shot."),
    name=mark("Creeping up on a vehicle"),
)


def _sneaked_up_on(table: Table, vehicle: Team) -> bool:
    for team in table.state.assaulting_teams():
        crept_up = team.kind == "infantry" and team.concealed and not (team.moved or team.shot_at)
        if crept_up and vehicle.id in contacts_of(table, team):
            return True
    return False


SCORE = Rule(
    "v4.fire.score",
    "secondary",
    mark(
        "Defensive Fire needs the target's Is Hit On, and one more if it is Concealed. A weapon's easiest target "
        "sets the score. The side that shot places each hit on a team that the weapon could shoot at, as evenly as "
        "it can."
    ),
    mark("How the hits are placed is unconfirmed."),
    name=mark("Hitting with Defensive Fire"),
)


def _score_to_hit(state: State, target: Team) -> int:
    return is_hit_on(state, target) + 1 if target.concealed else is_hit_on(state, target)


def weapons_that_bear(table: Table, team: Team) -> list[Weapon]:
    return [weapon for weapon in dict.fromkeys(team.weapons) if shots(table, team, weapon)]


def best_weapon(table: Table, team: Team, ration: Ration) -> Weapon | None:
    """What `fire` means if it names no weapon: the most harmful of those that are left to the team."""
    worth = {}
    for weapon in weapons_that_bear(table, team):
        fired = shots(table, team, weapon)
        if all(ration.allows(team, weapon_named(team, shot.weapon)) for shot in fired):
            worth[weapon] = _harm_and_hits(table, team, fired)
    return max(worth, key=worth.__getitem__, default=None)


def _harm_and_hits(table: Table, team: Team, fired: list[Shot]) -> tuple[int, int]:
    """Both in sixths, with every hit where it does most."""
    total_harm = 0
    total_hits = 0
    for shot in fired:
        weapon = weapon_named(team, shot.weapon)
        hits = shot.dice * (7 - shot.needs)
        total_hits += hits
        total_harm += hits * max(harm_of_fire(table, weapon, table.state.team(found.other)) for found in shot.targets)
    return total_harm, total_hits
