"""All the shots of one Defensive Fire, which are rolled together."""

from collections.abc import Callable, Iterable

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import Shooter
from afteraction.model.decision import Due
from afteraction.model.events import FireDeclared, FireResolved, HitsScored, Shot, Thrown
from afteraction.model.teams import Team, Weapon


def weapon_named(team: Team, name: str) -> Weapon:
    return next(weapon for weapon in team.weapons if weapon.name == name)


def as_shooter(team: Team, weapon: str) -> Shooter:
    """The weapon is named only if the team has a choice."""
    return Shooter(team.id, weapon if len(set(team.weapons)) > 1 else None)


def shoot(play: Play, rule: Rule, declared: tuple[Shot, ...]) -> None:
    play.emit(FireDeclared(declared, rule.id))
    if declared:
        play.ask_for_dice(play.state.other_side, "fire", _dice(declared))
    else:
        play.emit(FireResolved())


def _dice(declared: tuple[Shot, ...]) -> tuple[Due, ...]:
    dice: list[Due] = []
    for shot in declared:
        dice += [Due(shot.team, shot.needs, weapon=shot.weapon)] * shot.dice
    return tuple(dice)


def count_the_dice_again(play: Play, rule: Rule, shots: Callable[[Table, Team, Weapon], list[Shot]]) -> None:
    """After a correction of the table. Those who declared their fire keep their weapons."""
    state = play.state
    assert state.decision
    first_weapon = {die.name: die.weapon or "" for die in reversed(state.decision.dice)}
    declared: list[Shot] = []
    for team in state.teams:
        if team.id in first_weapon and team.working:
            declared += shots(play, team, weapon_named(team, first_weapon[team.id]))
    if _dice(tuple(declared)) != state.decision.dice:
        shoot(play, rule, tuple(declared))


def score_hits(play: Play, rule: Rule, thrown: Iterable[Thrown]) -> None:
    hits = [one.die for one in thrown if one.result == "pass"]
    weapons = tuple(weapon_named(play.state.team(die.name), die.weapon or "") for die in hits)
    play.emit(HitsScored(tuple(die.name for die in hits), rule.id, weapons))
