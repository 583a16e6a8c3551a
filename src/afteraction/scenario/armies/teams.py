"""A team's whole profile: its ratings, with the weapons and rules that are its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from afteraction.model.language import say
from afteraction.scenario.armies import figures
from afteraction.scenario.armies.arming import Arms, Variant, arms_of
from afteraction.scenario.armies.entries import Card
from afteraction.scenario.armies.holdings import Holding
from afteraction.scenario.armies.profiles import VEHICLES, ArmyProfile, ArmyWeapon
from afteraction.scenario.armies.rule_names import Rules, read_rules
from afteraction.scenario.armies.weapons import Line, is_machine_gun


def profiles_of(rated: ArmyProfile, card: Card, fellows: Sequence[Card], holding: Holding) -> list[ArmyProfile]:
    """The team, and then its variants."""
    arms = arms_of(rated, [fellow.name for fellow in fellows], holding)
    own = read_rules(_notes(card))
    linked = read_rules(_unclaimed(holding, fellows))
    team = _with_rules(rated, own, linked)
    variants = [_variant(team, variant) for variant in arms.variants]
    missing = [say("It links to {name}, which is in none of these files.", name=name) for name in holding.missing]
    team = _armed(team, arms.carried, _for_its_weapon(linked, arms))
    team.weapons += tuple(_weapons(team, arms.extra, extra=True))
    team.doubts = (*arms.doubts, *_unplaced(team, linked, arms), *missing)
    return [team, *variants]


def _notes(card: Card) -> tuple[str, ...]:
    return figures.notes(card.values.get("Notes", ""))


def _unclaimed(holding: Holding, fellows: Sequence[Card]) -> tuple[str, ...]:
    """A linked rule that some Notes name belongs to the teams and weapons that name it."""
    claimed: set[str] = set()
    for fellow in fellows:
        claimed.update(map(figures.key, _notes(fellow)))
    for line in holding.lines:
        claimed.update(map(figures.key, line.rules.unplayed))
    return tuple(rule for rule in holding.rules if figures.key(rule) not in claimed)


def _with_rules(team: ArmyProfile, own: Rules, linked: Rules) -> ArmyProfile:
    special = dict.fromkeys(own.special + linked.special)
    if not team.armour:
        special.pop("bazooka-skirts", None)
    return replace(
        team,
        assault=team.assault or own.assault,
        heavy_weapon=own.heavy_weapon,
        independent=own.independent or linked.independent,
        special=tuple(sorted(special)),
        unplayed=own.unplayed + linked.unplayed,
    )


def _for_its_weapon(linked: Rules, arms: Arms) -> Rules:
    """A linked rule belongs to the weapons whose Notes name it. It is the team's only if there is one weapon."""
    lines = [line for line in arms.carried + arms.extra if not line.is_limited]
    if sum(1 for line in lines if line.weapon) > 1 or any(line in arms.extra for line in lines if not line.weapon):
        return Rules()
    return linked


def _unplaced(team: ArmyProfile, linked: Rules, arms: Arms) -> list[str]:
    is_named = any(line.rules.heavy_weapon for line in arms.carried + arms.extra)
    if team.kind == "infantry" and linked.heavy_weapon and not is_named and not team.heavy_weapon:
        return [say("The file does not say which team of its unit is the Heavy Weapon.")]
    return []


def _armed(team: ArmyProfile, lines: list[Line], linked: Rules) -> ArmyProfile:
    """The rules that all its main weapons name are the team's."""
    main = [line.rules for line in lines if not line.is_limited]
    unplayed = list(team.unplayed)
    for line in lines:
        unplayed += line.rules.unplayed if line.weapon else ()
    armed = replace(team, weapons=tuple(_weapons(team, lines, extra=False)), unplayed=_distinct(unplayed))
    if team.kind not in VEHICLES:
        armed.heavy_weapon |= linked.heavy_weapon or (bool(main) and all(rules.heavy_weapon for rules in main))
        scores = {rules.assault for rules in main}
        armed.assault = team.assault or (scores.pop() if len(scores) == 1 else None) or linked.assault
        if linked.pinned_rof is not None:
            armed.weapons = tuple(_pinned(weapon, linked.pinned_rof) for weapon in armed.weapons)
    return armed


def _pinned(weapon: ArmyWeapon, rof: int) -> ArmyWeapon:
    return weapon if weapon.limited or weapon.pinned_rof is not None else replace(weapon, pinned_rof=rof)


def _distinct(names: list[str]) -> tuple[str, ...]:
    return tuple({figures.key(name): name for name in names}.values())


def _weapons(team: ArmyProfile, lines: list[Line], *, extra: bool) -> list[ArmyWeapon]:
    on_a_vehicle = team.kind in VEHICLES
    weapons = [line.weapon for line in lines if line.weapon]
    return [replace(one, extra=extra, machine_gun=on_a_vehicle and is_machine_gun(one.name)) for one in weapons]


def _variant(team: ArmyProfile, variant: Variant) -> ArmyProfile:
    """The Assault score in a weapon's Notes overrides that of the unit's card."""
    rules = read_rules(tuple(variant.rules))
    armed = _armed(team, variant.lines, rules)
    if team.kind not in VEHICLES:
        armed.assault = variant.lines[0].rules.assault or rules.assault or armed.assault
    doubts = tuple(line.fault for line in variant.lines if line.fault)
    return replace(armed, name=variant.name, variant_of=team.name, count=variant.added, doubts=doubts)
