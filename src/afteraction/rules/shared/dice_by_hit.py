"""The rolls that follow an allocation, in which each die belongs to one hit."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import Effect, Thrown
from afteraction.model.language import mark
from afteraction.rules.shared.dice import throw

ByHit = dict[int, Due]
"""The dice of one roll, by the number of the hit that calls for each."""

EFFECT_OF_A_SAVE: dict[str, Effect] = {
    "pass": "saved",
    "fail": "destroyed",
    "saved": "saved",
    "bailed": "bailed",
    "destroyed": "destroyed",
}

_TARGET_DIFFERS = mark("the dice of {one} and {other} are for hits on different teams")
_HIT_DIFFERS = mark("the dice of {one} and {other} are for hits that do different harm")


def throw_by_hit(play: Play, rule: Rule, dice: ByHit, roll: Roll) -> dict[int, Thrown]:
    hits = [play.state.hits[number] for number in dice]

    def differences(place: int) -> dict[str, object]:
        hit = hits[place]
        on_armour = play.state.team(hit.target).armour is not None
        return {_TARGET_DIFFERS: hit.target, _HIT_DIFFERS: on_armour and (hit.weapon, hit.effect)}

    return dict(zip(dice, throw(play, rule, roll, differences=differences), strict=True))
