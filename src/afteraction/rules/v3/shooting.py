"""Who may give Defensive Fire, at whom, with how many dice, and what saves against it."""

from collections.abc import Iterable

from msgspec.structs import replace

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.events import Barred, Range, Shot
from afteraction.model.language import mark
from afteraction.model.options import Options
from afteraction.model.state import State
from afteraction.model.teams import Skill, Team, Weapon
from afteraction.rules.shared.arcs import in_arc
from afteraction.rules.shared.armour import CERTAIN_LOSS, harm
from afteraction.rules.shared.contact import contacts
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.sight import sees_through_openings
from afteraction.rules.shared.volley import weapon_named
from afteraction.rules.v3 import bunkers, flame, passengers
from afteraction.rules.v3.ratings import skill_of, skill_score
from afteraction.rules.v3.special.mounted_assault import is_tank

WHO = Rule(
    "fire.who",
    "unconfirmed",
    mark(
        'After the opening charge, each working Defending team may shoot at Assaulting teams within 8"/20 cm that '
        "are in range and in sight. A tank may not if it is contacted by infantry that began Concealed, and had "
        "neither moved nor shot."
    ),
    mark(
        "That mortars do not shoot, that a weapon with no range given reaches that whole distance, that a team "
        "in a building shoots and is shot at through any of its openings, and that no tank is surprised by a "
        "Breakthrough, are readings."
    ),
    name=mark("Who gives Defensive Fire"),
)


def could_fire(table: Table) -> list[Team]:
    """In the scenario's order."""
    names = {team.id for team in table.state.defending_teams() + bunkers.giving_support(table)}
    return [team for team in table.state.teams if team.id in names and team.working]


def why_not_fire(table: Table, team: Team) -> Barred | None:
    if team.carried_by:
        return Barred(team.id, passengers.FIGHT.id, "passenger")
    if not team.working or not (team in table.state.defending_teams() or _supports(table, team)):
        return Barred(team.id, WHO.id, "not-a-shooter")
    if team.mortar or not any(weapon.rof for weapon in team.weapons):
        return Barred(team.id, WHO.id, "unarmed")
    if team.flamed and table.options.flame:
        return Barred(team.id, flame.FLAMED.id, "flamed")
    if is_tank(table.state, team) and _surprised(table, team):
        return Barred(team.id, WHO.id, "surprised")
    if any(shots(table, team, weapon) for weapon in team.weapons):
        return None
    return why_no_shot(table, team, team.weapons)


ARC = Rule(
    "fire.arc",
    "secondary",
    mark(
        "From revision 2. A weapon shoots all round, into the 180 degrees to its front or rear, or into the 90 to its "
        "front. A target must be at least partly in that arc, and nobody turns. A gun whose facing is given has the "
        "front 90 degrees unless told otherwise. An arc never limits a roll to hit."
    ),
    mark(
        "This is a rule of shooting, applied to Defensive Fire. The arc of guns is unconfirmed, and that an arc "
        "spreads from the centre of the base is a reading."
    ),
    name=mark("Arcs of fire"),
)


def why_no_shot(table: Table, team: Team, weapons: Iterable[Weapon]) -> Barred:
    if any(shots(table, team, weapon, any_arc=True) for weapon in weapons):
        return Barred(team.id, ARC.id, "out-of-arc")
    return Barred(team.id, WHO.id, "no-target")


def _supports(table: Table, team: Team) -> bool:
    return team.is_bunker and team in bunkers.giving_support(table)


def _surprised(table: Table, tank: Team) -> bool:
    if table.state.breaking_through:
        return False  # by then they have all moved
    for team in table.state.assaulting_teams():
        crept_up = team.kind == "infantry" and team.concealed and not (team.moved or team.shot_at)
        if crept_up and contacts(table, team, [tank]):
            return True
    return False


def range_of(table: Table, team: Team, weapon: Weapon) -> int:
    most = table.distance["bunker_fire" if _supports(table, team) else "defensive_fire"]
    return most if weapon.range is None else min(most, weapon.range)


def in_sights(table: Table, team: Team, weapon: Weapon, *, any_arc: bool = False) -> list[Range]:
    found = []
    for distance, target in those_within(team.base, table.state.assaulting_teams(), range_of(table, team, weapon)):
        if not (any_arc or in_arc(team, weapon, target, table.options)):
            continue
        if not table.options.sight or sees_through_openings(table.scenario, team, target):
            found.append(Range(team.id, target.id, distance))
    return found


DICE = Rule(
    "fire.dice",
    "secondary",
    mark(
        "A team rolls the ROF of one weapon, and a vehicle one more die for each other machine-gun. Pinned Down, "
        "armour excepted, a weapon has its pinned ROF, usually 1; a weapon with ROF 1 needs one more to hit "
        "instead. From revision 2, pinning never lowers a vehicle's machine-gun, and a vehicle that fires one main "
        "gun at its full ROF fires each other at 1."
    ),
    mark(
        "Only the parts on vehicles have a source, which for revision 2 is a rule of shooting. The rest, with the "
        "pinned ROF of the ready-made teams, is unconfirmed."
    ),
    name=mark("Dice for Defensive Fire"),
)


def shots(table: Table, team: Team, chosen: Weapon, *, any_arc: bool = False) -> list[Shot]:
    """The chosen weapon at its full ROF, and then a vehicle's others at 1."""
    first = _shot(table, team, chosen, any_arc=any_arc)
    if first is None:
        return []
    more = [_shot(table, team, weapon, any_arc=any_arc) for weapon in _fired_beside(table, team, chosen)]
    return [first, *(replace(shot, dice=1) for shot in more if shot)]


def _fired_beside(table: Table, team: Team, chosen: Weapon) -> list[Weapon]:
    if not team.is_vehicle:
        return []
    others = list(team.weapons)
    others.remove(chosen)
    if table.options.vehicle_weapons and not chosen.machine_gun:
        return others
    return [weapon for weapon in others if weapon.machine_gun]


def _shot(table: Table, team: Team, weapon: Weapon, *, any_arc: bool) -> Shot | None:
    state = table.state
    pinned = _is_slowed_by_pinning(state, team, weapon)
    rof = _pinned_rof(weapon) if pinned else weapon.rof
    if not (weapon.rof and rof):
        return None
    targets = in_sights(table, team, weapon, any_arc=any_arc)
    if not targets:
        return None
    if flame.is_flame(weapon, table.options):
        needs = skill_score(state, team.platoon)
    else:
        needs = min(_score_to_hit(state, state.team(target.other)) for target in targets)
        if pinned and weapon.rof == 1:
            needs += 1
    return Shot(team.id, weapon.name, rof, needs, tuple(targets))


def _is_slowed_by_pinning(state: State, team: Team, weapon: Weapon) -> bool:
    if team.platoon not in state.pinned or team.armour:
        return False
    return not (state.scenario.options.vehicle_weapons and team.is_vehicle and weapon.machine_gun)


def _pinned_rof(weapon: Weapon) -> int:
    return 1 if weapon.pinned_rof is None else weapon.pinned_rof


SCORE = Rule(
    "fire.score",
    "secondary",
    mark(
        "Defensive Fire hits Conscripts on 2+, Trained teams on 3+ and Veterans on 4+, and needs one more against "
        "Concealed teams. Their owner places each hit, by the usual rules, on a team that the weapon could "
        "shoot at."
    ),
    mark("That the easiest target sets the score, and that a Concealed team stays so as it charges, are readings."),
    name=mark("Hitting with Defensive Fire"),
)
_IS_HIT_ON: dict[Skill, int] = {"conscript": 2, "trained": 3, "veteran": 4}


def _score_to_hit(state: State, target: Team) -> int:
    score = _IS_HIT_ON[skill_of(state, target.platoon)]
    return score + 1 if target.concealed else score


SAVE = Rule(
    "fire.save",
    "secondary",
    mark(
        "Against Defensive Fire infantry save on 3+, and guns and unarmoured vehicles on 5+. Armour adds its Side "
        "to a die, against the Anti-tank. Level with it, a passed Firepower test Bails it Out. Below it, a passed "
        "test Destroys it and a failed one Bails it Out."
    ),
    mark("Only the infantry's save has a source; the rest is unconfirmed."),
    name=mark("Saves against Defensive Fire"),
)


def unarmoured_save(target: Team) -> int:
    return 3 if target.kind == "infantry" else 5


def harm_of_fire(weapon: Weapon, target: Team, options: Options) -> int:
    if flame.is_flame(weapon, options):
        passing_faces = 7 - weapon.firepower
        return CERTAIN_LOSS // 2 * passing_faces // 6 if flame.resists_flame(target) else CERTAIN_LOSS
    if target.armour:
        return harm(target.armour.side, weapon.anti_tank, weapon.firepower, "bailed")
    failing_faces = unarmoured_save(target) - 1
    return CERTAIN_LOSS * failing_faces // 6


def best_weapon(table: Table, team: Team) -> Weapon | None:
    """What `fire` means if it names no weapon: the most harmful, if every hit went where it did least."""
    worth = {}
    for weapon in team.weapons:
        if fired := shots(table, team, weapon):
            worth[weapon] = _harm_and_hits(table.state, team, fired)
    return max(worth, key=worth.__getitem__, default=None)


def _harm_and_hits(state: State, team: Team, fired: list[Shot]) -> tuple[int, int]:
    """Both in sixths."""
    total_harm = 0
    total_hits = 0
    for shot in fired:
        weapon = weapon_named(team, shot.weapon)
        hits = shot.dice * (7 - shot.needs)
        total_hits += hits
        targets = state.named(found.other for found in shot.targets)
        total_harm += hits * min(harm_of_fire(weapon, target, state.scenario.options) for target in targets)
    return total_harm, total_hits
