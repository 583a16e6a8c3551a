"""What a hit meets: the save against it, and so how much harm it can be expected to do."""

from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.decision import Due, Save
from afteraction.model.language import mark
from afteraction.model.teams import Armour, Team, Weapon
from afteraction.rules.shared.armour import CERTAIN_LOSS, harm
from afteraction.rules.v4.ratings import save_score
from afteraction.rules.v4.specials import BANZAI, BAZOOKA_SKIRTS, FLAME

FIRE_SAVE = Rule(
    "v4.fire.save",
    "secondary",
    mark(
        "Against Defensive Fire, an unarmoured team rolls its Save. Armour adds a die to its Side, and is unharmed "
        "above the Anti-tank. Level with it, a passed Firepower test Bails it Out. Below it, a passed test Destroys "
        "it and a failed one Bails it Out."
    ),
    name=mark("Saves against Defensive Fire"),
)
SAVE = Rule(
    "v4.save",
    "secondary",
    mark(
        "In the assault, one hit Destroys an unarmoured team. Against armour, the scorer's owner chooses between one "
        "of its weapons against Side armour, as in Defensive Fire, and Anti-tank 2 against Top armour, with no "
        "Firepower test."
    ),
    name=mark("Saves in the assault"),
)

GRENADES = 2
"""The Anti-tank of a hit in the assault that uses no weapon."""
SAVE_IN_A_BANZAI = 4
SKIRTS = 5
FIREPOWER_THAT_SKIRTS_STOP = 5


def save_of_armour(table: Table, scorer: str, weapon: Weapon | None, target: Team, armour: Armour) -> Due:
    rule = None
    if weapon is None:
        save = Save("top", armour.top, GRENADES)
    elif weapon.flame:
        save = Save("top", armour.top, weapon.anti_tank)
        rule = FLAME.id
    elif table.has(target, BAZOOKA_SKIRTS) and weapon.firepower >= FIREPOWER_THAT_SKIRTS_STOP and armour.side < SKIRTS:
        save = Save("side", SKIRTS, weapon.anti_tank)
        rule = BAZOOKA_SKIRTS.rule.id
    else:
        save = Save("side", armour.side, weapon.anti_tank)
    return Due(target.id, save.against - save.armour + 1, scorer, save, rule=rule)


def save_against_fire(table: Table, scorer: str, target: Team) -> Due:
    """Of an unarmoured team."""
    if target.kind == "infantry" and table.has(target, BANZAI):
        return Due(target.id, SAVE_IN_A_BANZAI, scorer, rule=BANZAI.rule.id)
    return Due(target.id, save_score(target), scorer)


def save_in_the_assault(table: Table, scorer: str, target: Team) -> Due | None:
    """Of an unarmoured team, which has one only by a special rule."""
    if special := table.best(target, "assault_save", min):
        needs, rule = special
        return Due(target.id, needs, scorer, rule=rule.id)
    return None


def harm_to_armour(table: Table, weapon: Weapon | None, target: Team, armour: Armour) -> int:
    save = save_of_armour(table, "", weapon, target, armour).save
    assert save
    return harm(save.armour, save.against, weapon.firepower if weapon else 1, "bailed")


def harm_of_fire(table: Table, weapon: Weapon, target: Team) -> int:
    if target.armour:
        return harm_to_armour(table, weapon, target, target.armour)
    saving_faces = 7 - save_against_fire(table, "", target).needs
    saving_throws = saving_faces * (saving_faces if weapon.flame else 6)
    return CERTAIN_LOSS * (36 - saving_throws) // 36


def harm_in_the_assault(table: Table, scorer: Team, target: Team) -> int:
    """By the scorer's most harmful way: 0 if no die could hurt the target."""
    if target.armour:
        return max(harm_to_armour(table, weapon, target, target.armour) for weapon in (None, *scorer.weapons))
    save = save_in_the_assault(table, scorer.id, target)
    return CERTAIN_LOSS * (save.needs - 1) // 6 if save else CERTAIN_LOSS
