"""Who may give Defensive Fire, at whom, and with how many dice."""

from afteraction.model.events import Barred, Range, Shot
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team, Weapon
from afteraction.rules.armour import chances
from afteraction.rules.full.sight import sees_through_openings
from afteraction.rules.ranges import contacts, those_within

FIRE_INCHES = 8


def reach(state: State, weapon: Weapon) -> int:
    most = FIRE_INCHES * state.scenario.inch
    return most if weapon.range is None else min(most, weapon.range)


def in_sights(state: State, team: Team, weapon: Weapon) -> list[Range]:
    scenario = state.scenario
    return [
        Range(team.id, target.id, distance)
        for distance, target in those_within(team.base, state.assaulting_teams(), reach(state, weapon))
        if not scenario.options.sight or sees_through_openings(scenario, team, target)
    ]


def _surprised(state: State, tank: Team) -> bool:
    creeping = [
        t for t in state.assaulting_teams() if t.kind == "infantry" and t.concealed and not (t.moved or t.shot_at)
    ]
    # By a Breakthrough they have all moved.
    return not state.breaking_through and any(contacts(state.scenario, team, [tank]) for team in creeping)


def barred(state: State, team: Team) -> Barred | None:
    if not team.working or team not in state.defending_teams():
        return Barred(team.id, "fire.who", "not-a-shooter")
    if team.mortar or not any(weapon.rof for weapon in team.weapons):
        return Barred(team.id, "fire.who", "unarmed")
    if team.kind == "tank" and _surprised(state, team):
        return Barred(team.id, "fire.who", "surprised")
    return None if best_weapon(state, team) else Barred(team.id, "fire.who", "no-target")


def shots(state: State, team: Team, chosen: Weapon) -> list[Shot]:
    """The chosen weapon at its full ROF, and then each of a vehicle's other machine-guns at 1."""
    others = list(team.weapons)
    others.remove(chosen)
    pinned = team.platoon in state.pinned and not team.armour
    found = []
    for number, weapon in enumerate([chosen, *(other for other in others if other.machine_gun and team.is_vehicle)]):
        targets = in_sights(state, team, weapon)
        rof = (1 if weapon.pinned_rof is None else weapon.pinned_rof) if pinned else weapon.rof
        if targets and weapon.rof and rof:
            needs = min(_score(state, state.team(target.other)) for target in targets) + (pinned and weapon.rof == 1)
            found.append(Shot(team.id, weapon.name, 1 if number else rof, needs, tuple(targets)))
    return found if found and found[0].weapon == chosen.name else []


def _score(state: State, target: Team) -> int:
    """The better its Skill, the harder a team is to hit."""
    return 7 - SKILL[state.platoon_of(target).skill] + target.concealed


def unarmoured_save(target: Team) -> int:
    return 3 if target.kind == "infantry" else 5


def fire_harm(weapon: Weapon, target: Team) -> int:
    """From 0, if no die could hurt the target, to 72 for a certain loss."""
    if not target.armour:
        return 12 * (unarmoured_save(target) - 1)
    destroyed, bailed = chances(target.armour.side, weapon.anti_tank, weapon.firepower, "bailed")
    return 2 * destroyed + bailed


def weapon_named(team: Team, name: str) -> Weapon:
    return next(weapon for weapon in team.weapons if weapon.name == name)


def best_weapon(state: State, team: Team) -> Weapon | None:
    """The one whose fire would do the most harm, if every hit went where it did least."""

    def worth(fired: list[Shot]) -> tuple[int, int]:
        hits = [(shot.dice * (7 - shot.needs), weapon_named(team, shot.weapon), shot.targets) for shot in fired]
        harm = sum(
            share * min(fire_harm(weapon, state.team(one.other)) for one in targets) for share, weapon, targets in hits
        )
        return harm, sum(share for share, _, _ in hits)

    options = {weapon: fired for weapon in team.weapons if (fired := shots(state, team, weapon))}
    return max(options, key=lambda weapon: worth(options[weapon]), default=None)
