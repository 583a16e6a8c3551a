"""Who may give Defensive Fire, at whom, with how many dice, and what saves against it."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.events import Barred, Range, Shot
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Skill, Team, Weapon
from afteraction.rules.shared.armour import CERTAIN_LOSS, harm
from afteraction.rules.shared.contact import contacts
from afteraction.rules.shared.ranges import those_within
from afteraction.rules.shared.sight import sees_through_openings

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
)


def why_not_fire(table: Table, team: Team) -> Barred | None:
    if not team.working or team not in table.state.defending_teams():
        return Barred(team.id, WHO.id, "not-a-shooter")
    if team.mortar or not any(weapon.rof for weapon in team.weapons):
        return Barred(team.id, WHO.id, "unarmed")
    if team.kind == "tank" and _surprised(table, team):
        return Barred(team.id, WHO.id, "surprised")
    if not any(shots(table, team, weapon) for weapon in team.weapons):
        return Barred(team.id, WHO.id, "no-target")
    return None


def _surprised(table: Table, tank: Team) -> bool:
    if table.state.breaking_through:
        return False  # by then they have all moved
    for team in table.state.assaulting_teams():
        crept_up = team.kind == "infantry" and team.concealed and not (team.moved or team.shot_at)
        if crept_up and contacts(table, team, [tank]):
            return True
    return False


def range_of(table: Table, weapon: Weapon) -> int:
    most = table.distance["defensive_fire"]
    return most if weapon.range is None else min(most, weapon.range)


def in_sights(table: Table, team: Team, weapon: Weapon) -> list[Range]:
    found = []
    for distance, target in those_within(team.base, table.state.assaulting_teams(), range_of(table, weapon)):
        if not table.options.sight or sees_through_openings(table.scenario, team, target):
            found.append(Range(team.id, target.id, distance))
    return found


DICE = Rule(
    "fire.dice",
    "secondary",
    mark(
        "A team rolls the ROF of one weapon, and a vehicle one more die for each other machine-gun. Pinned Down, "
        "armour excepted, a weapon has its pinned ROF, usually 1; a weapon with ROF 1 needs one more to hit "
        "instead."
    ),
    mark("Only the part on vehicles has a source; the rest is unconfirmed."),
)


def shots(table: Table, team: Team, chosen: Weapon) -> list[Shot]:
    """The chosen weapon at its full ROF, and then each of a vehicle's other machine-guns at 1."""
    first = _shot(table, team, chosen)
    if first is None:
        return []
    others = list(team.weapons)
    others.remove(chosen)
    more = [_shot(table, team, weapon, dice=1) for weapon in others if team.is_vehicle and weapon.machine_gun]
    return [first, *filter(None, more)]


def _shot(table: Table, team: Team, weapon: Weapon, dice: int | None = None) -> Shot | None:
    state = table.state
    pinned = team.platoon in state.pinned and not team.armour
    rof = _pinned_rof(weapon) if pinned else weapon.rof
    if not (weapon.rof and rof):
        return None
    targets = in_sights(table, team, weapon)
    if not targets:
        return None
    needs = min(_score_to_hit(state, state.team(target.other)) for target in targets)
    if pinned and weapon.rof == 1:
        needs += 1
    return Shot(team.id, weapon.name, dice or rof, needs, tuple(targets))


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
)
_IS_HIT_ON: dict[Skill, int] = {"conscript": 2, "trained": 3, "veteran": 4}


def _score_to_hit(state: State, target: Team) -> int:
    score = _IS_HIT_ON[state.platoon_of(target).skill]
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
)


def unarmoured_save(target: Team) -> int:
    return 3 if target.kind == "infantry" else 5


def harm_of_fire(weapon: Weapon, target: Team) -> int:
    if target.armour:
        return harm(target.armour.side, weapon.anti_tank, weapon.firepower, "bailed")
    failing_faces = unarmoured_save(target) - 1
    return CERTAIN_LOSS * failing_faces // 6


def weapon_named(team: Team, name: str) -> Weapon:
    return next(weapon for weapon in team.weapons if weapon.name == name)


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
        total_harm += hits * min(harm_of_fire(weapon, state.team(target.other)) for target in shot.targets)
    return total_harm, total_hits
