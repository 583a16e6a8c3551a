"""A weapon's figures, from its card."""

import re

from msgspec import Struct

from afteraction.model.language import say
from afteraction.scenario.armies import figures
from afteraction.scenario.armies.entries import Card
from afteraction.scenario.armies.profiles import ArmyWeapon
from afteraction.scenario.armies.ratings import Unusable, unreadable
from afteraction.scenario.armies.rule_names import Rules, read_rules

_OPTIONAL = re.compile(r"optional\b[: -]*", re.IGNORECASE)


class Line(Struct, eq=False):
    """A weapon as its card has it. Artillery has no `weapon`; nor has one with a `fault`."""

    name: str
    weapon: ArmyWeapon | None
    rules: Rules
    hidden: bool
    fault: str = ""

    @property
    def is_optional(self) -> bool:
        return bool(_OPTIONAL.match(self.name))

    @property
    def bare_name(self) -> str:
        return _OPTIONAL.sub("", self.name, count=1) if self.is_optional else self.name

    @property
    def is_limited(self) -> bool:
        return self.rules.limited is not None

    @property
    def needs_a_crew(self) -> bool:
        """Whether its notes set its team apart from the riflemen."""
        return self.rules.heavy_weapon or self.rules.assault is not None or self.rules.flame


def line_of(card: Card) -> Line:
    rules = read_rules(figures.notes(card.values.get("Notes", "")))
    try:
        return Line(card.name, _weapon(card, rules), rules, card.hidden)
    except Unusable as cause:
        fault = say("{weapon} is left out: {cause}.", weapon=card.name, cause=cause)
        return Line(card.name, None, rules, card.hidden, fault)


def _weapon(card: Card, rules: Rules) -> ArmyWeapon | None:
    rof = figures.number(card.values.get("Halted ROF", ""))
    if rof is None:
        return None
    reach = card.values.get("Range", "")
    if figures.has_least_range(reach):
        raise Unusable(say("it has a least range"))
    anti_tank = figures.number(card.values.get("Anti-Tank", ""))
    if anti_tank is None:
        raise unreadable(card, "Anti-Tank")
    firepower = figures.score(card.values.get("Firepower", ""))
    if firepower is None:
        raise unreadable(card, "Firepower")
    moving = card.values.get("Moving ROF", "")
    return ArmyWeapon(
        name=card.name,
        range=figures.inches(reach),
        rof=rof,
        moving_rof=0 if figures.is_dash(moving) or moving == "None" else figures.number(moving),
        pinned_rof=rules.pinned_rof,
        anti_tank=anti_tank,
        firepower=firepower,
        limited=rules.limited,
        flame=rules.flame or "flamethrower" in figures.key(card.name),
    )


def is_machine_gun(name: str) -> bool:
    return bool(re.search(r"\bMGs?\b", name))
