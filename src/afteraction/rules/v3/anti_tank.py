"""Guns that hit armour in an assault, and may use their Anti-tank on it."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import AntiTank
from afteraction.model.events import WeaponsChosen
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.options import Options
from afteraction.model.state import State
from afteraction.model.teams import Armour, Kind, Team, Weapon
from afteraction.rules.shared.armour import harm
from afteraction.rules.shared.hits import HitOnArmour, hits_on_armour

ANTI_TANK = Rule(
    "save.anti-tank",
    "book",
    mark(
        "A gun with ROF 2 or more, or any man-packed gun, may set its Anti-tank against Side armour instead. "
        "A mortar may not."
    ),
    mark("That the owner chooses after the hits are placed is a reading."),
    name=mark("Anti-tank in the assault"),
)


def may_use_anti_tank(kind: Kind, rof: int, *, mortar: bool) -> bool:
    if mortar:
        return False
    return kind == "man-packed" or (kind == "gun" and rof >= 2)


def usable_weapons(team: Team) -> list[Weapon]:
    guns = [weapon for weapon in team.weapons if not weapon.flame]
    return [weapon for weapon in guns if may_use_anti_tank(team.kind, weapon.rof, mortar=team.mortar)]


def hits_with_a_side_to_strike(state: State) -> list[HitOnArmour]:
    return [hit for hit in hits_on_armour(state) if not hit.target.is_bunker]


def guns_with_a_choice(state: State) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(hit.scorer.id for hit in hits_with_a_side_to_strike(state) if usable_weapons(hit.scorer))
    )


def harm_to_the_side(weapon: Weapon, armour: Armour, options: Options) -> int:
    return harm(armour.side, weapon.anti_tank, weapon.firepower, options.failed_firepower)


def use_anti_tank(play: Play, guns: tuple[str, ...]) -> None:
    """Each of these fires its most harmful weapon."""
    state = play.state
    chosen: list[Weapon | None] = [None] * len(state.hits)
    for hit in hits_with_a_side_to_strike(state):
        if hit.scorer.id in guns:
            # Under a ruling, a team may use a weapon that the rule denies it.
            weapons = usable_weapons(hit.scorer) or hit.scorer.weapons
            harms = {weapon: harm_to_the_side(weapon, hit.armour, play.options) for weapon in weapons}
            chosen[hit.number] = max(harms, key=harms.__getitem__, default=None)
    armed = {hit.scorer for hit, weapon in zip(state.hits, chosen, strict=True) if weapon}
    allowed = guns_with_a_choice(state)
    for name in dict.fromkeys(guns):
        if name not in armed:
            play.refuse(ANTI_TANK, "no-anti-tank", team=name, teams=allowed)
        if name not in allowed:
            play.breach(ANTI_TANK, "no-anti-tank", team=name, teams=allowed)
    play.emit(WeaponsChosen(tuple(chosen), ANTI_TANK.id))


def why_no_choice(table: Table, command: AntiTank) -> list[Finding]:
    """Why these guns were offered no choice, while their hits are still being resolved."""
    if table.state.phase != "Saves":
        return []
    allowed = guns_with_a_choice(table.state)
    barred = [name for name in dict.fromkeys(command.teams) if name not in allowed]
    return [Finding(ANTI_TANK.id, "no-anti-tank", {"team": name, "teams": allowed}) for name in barred]
