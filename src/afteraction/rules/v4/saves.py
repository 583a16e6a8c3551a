"""Saves: the choice of weapon, then saves, re-rolled saves, Firepower tests and Remounts. Defensive Fire's too."""

from afteraction.engine.play import DecisionPoint, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.commands import AntiTank, Done, Roll
from afteraction.model.decision import Due
from afteraction.model.events import Effect, HitsResolved
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.rules.shared.armour import after_firepower
from afteraction.rules.shared.dice_by_hit import EFFECT_OF_A_SAVE, ByHit, throw_by_hit
from afteraction.rules.shared.hits import (
    bailed_out_again,
    by_defensive_fire,
    finish_with_hits,
    hits_on_armour,
    side_hit,
)
from afteraction.rules.v4 import anti_tank
from afteraction.rules.v4.harm import FIRE_SAVE, SAVE, save_against_fire, save_in_the_assault, save_of_armour
from afteraction.rules.v4.ratings import remount_score
from afteraction.rules.v4.specials import FLAME


def rule_of_the_save(state: State) -> Rule:
    return FIRE_SAVE if by_defensive_fire(state) else SAVE


def _open_weapons(play: Play) -> None:
    if anti_tank.teams_with_a_choice(play.state):
        play.ask("weapon", play.state.side)
    else:
        _open_saves(play)


def _choose_weapons(play: Play, command: AntiTank | Done) -> None:
    anti_tank.use_weapons(play, command.teams if isinstance(command, AntiTank) else ())
    _open_saves(play)


def saves_due(table: Table) -> ByHit:
    state = table.state
    dice = {}
    for number, hit in enumerate(state.hits):
        target = state.team(hit.target)
        if not target.living:
            continue
        if target.armour:
            dice[number] = save_of_armour(table, hit.scorer, hit.weapon, target, target.armour)
        elif by_defensive_fire(state):
            dice[number] = save_against_fire(table, hit.scorer, target)
        elif special := save_in_the_assault(table, hit.scorer, target):
            dice[number] = special
    return dice


def _open_saves(play: Play) -> None:
    if dice := saves_due(play):
        play.ask_for_dice(side_hit(play.state), "save", dice.values())
        return
    if play.state.hits:
        _resolve(play, rule_of_the_save(play.state), {})
    finish_with_hits(play)


def _roll_saves(play: Play, roll: Roll) -> None:
    rule = rule_of_the_save(play.state)
    thrown = throw_by_hit(play, rule, saves_due(play), roll)
    _resolve(play, rule, {number: EFFECT_OF_A_SAVE[die.result] for number, die in thrown.items()})
    _open_re_rolls(play)


def re_rolls(table: Table) -> ByHit:
    dice = {}
    for number, die in saves_due(table).items():
        hit = table.state.hits[number]
        if hit.weapon and hit.weapon.flame and hit.effect == "saved" and not die.save:
            dice[number] = Due(die.name, die.needs, die.by, rule=FLAME.id)
    return dice


def _open_re_rolls(play: Play) -> None:
    if dice := re_rolls(play):
        play.ask_for_dice(side_hit(play.state), "save-again", dice.values())
    else:
        _open_firepower(play)


def _roll_again(play: Play, roll: Roll) -> None:
    thrown = throw_by_hit(play, FLAME, re_rolls(play), roll)
    _resolve(play, FLAME, {number: EFFECT_OF_A_SAVE[die.result] for number, die in thrown.items()})
    _open_firepower(play)


def firepower_tests(state: State) -> ByHit:
    return {
        number: Due(scorer.id, hit.weapon.firepower)
        for number, hit, scorer, _, _ in hits_on_armour(state)
        if hit.weapon and hit.effect != "saved"
    }


def _open_firepower(play: Play) -> None:
    if dice := firepower_tests(play.state):
        play.ask_for_dice(play.scenario.opponent(side_hit(play.state)), "firepower", dice.values())
    else:
        _open_remounts(play)


def _roll_firepower(play: Play, roll: Roll) -> None:
    state = play.state
    effects = {}
    for number, die in throw_by_hit(play, rule_of_the_save(state), firepower_tests(state), roll).items():
        effects[number] = after_firepower(state.hits[number].effect or "saved", die.result == "pass", "bailed")
    _resolve(play, rule_of_the_save(state), effects)
    _open_remounts(play)


BAILED_AGAIN = Rule(
    "v4.bailed-again",
    "secondary",
    mark("A vehicle that is Bailed Out again rolls its Remount, and is Destroyed if it fails."),
    name=mark("Bailed Out again"),
)


def remounts(state: State) -> ByHit:
    return {
        number: Due(target.id, remount_score(state, target), scorer.id)
        for number, _, scorer, target, _ in bailed_out_again(state)
    }


def _open_remounts(play: Play) -> None:
    if dice := remounts(play.state):
        play.ask_for_dice(side_hit(play.state), "remount", dice.values())
    else:
        finish_with_hits(play)


def _roll_remounts(play: Play, roll: Roll) -> None:
    thrown = throw_by_hit(play, BAILED_AGAIN, remounts(play.state), roll)
    _resolve(play, BAILED_AGAIN, {number: "destroyed" for number, die in thrown.items() if die.result == "fail"})
    finish_with_hits(play)


def _resolve(play: Play, rule: Rule, changed: dict[int, Effect]) -> None:
    """A hit that has had no save Destroys."""
    effects = [changed.get(number) or hit.effect or "destroyed" for number, hit in enumerate(play.state.hits)]
    play.emit(HitsResolved(tuple(effects), rule.id))


WEAPON = DecisionPoint(_open_weapons, {AntiTank: _choose_weapons, Done: _choose_weapons}, closed_by_a_roll=True)
SAVE_ROLL = DecisionPoint(_open_saves, {Roll: _roll_saves})
SAVE_AGAIN_ROLL = DecisionPoint(_open_re_rolls, {Roll: _roll_again})
FIREPOWER_ROLL = DecisionPoint(_open_firepower, {Roll: _roll_firepower})
REMOUNT_ROLL = DecisionPoint(_open_remounts, {Roll: _roll_remounts})
