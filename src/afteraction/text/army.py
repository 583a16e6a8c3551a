"""An army file's profiles in words."""

from collections.abc import Iterator, Sequence

from afteraction.model.language import mark, printable, say, say_count
from afteraction.scenario.armies.profiles import ArmyProfile, ArmyWeapon, Skipped

_KINDS = {
    "infantry": mark("infantry team"),
    "gun": mark("gun team"),
    "tank": mark("tank team"),
    "transport": mark("transport team"),
}
_SCORES = {
    "hit_on": mark("Is Hit On {score}+"),
    "skill": mark("Skill {score}+"),
    "assault": mark("Assault {score}+"),
    "motivation": mark("Motivation {score}+"),
    "counterattack": mark("Counterattack {score}+"),
    "remount": mark("Remount {score}+"),
    "save": mark("Save {score}+"),
    "cross": mark("Cross {score}+"),
}


def army_lines(profiles: Sequence[ArmyProfile], skipped: Sequence[Skipped]) -> Iterator[str]:
    for profile in profiles:
        count = "" if profile.count is None else f"{profile.count} × "
        yield printable(count + _in_unit(profile.name, profile.unit))
        for line in described(profile):
            yield printable(f"  {line}")
    if skipped:
        yield say("Cannot be used:")
    for one in skipped:
        yield printable(f"  {_in_unit(one.name, one.unit)}: {one.why}")
    yield say_count("{count} profile.", "{count} profiles.", len(profiles))


def _in_unit(name: str, unit: str) -> str:
    return say("{name}, in the unit {unit}", name=name, unit=unit) if unit else name


def described(profile: ArmyProfile) -> list[str]:
    """Its ratings, and then a line for each weapon and for each thing to beware of."""
    lines = [_ratings(profile), *(_weapon(weapon) for weapon in profile.weapons if not weapon.extra)]
    if extras := [weapon.name for weapon in profile.weapons if weapon.extra]:
        lines.append(say("Other weapons of its unit: {names}.", names="; ".join(extras)))
    if profile.in_variants:
        lines.append(say("Of these, listed below under other names: {count}.", count=profile.in_variants))
    if profile.unplayed:
        lines.append(say("Rules that are not played: {names}.", names="; ".join(profile.unplayed)))
    return [*lines, *profile.doubts]


def _ratings(profile: ArmyProfile) -> str:
    parts = [say(_KINDS[profile.kind])]
    parts += [say(text, score=getattr(profile, key)) for key, text in _SCORES.items() if getattr(profile, key)]
    if armour := profile.armour:
        parts.append(say("armour {front}/{side}/{top}", front=armour.front, side=armour.side, top=armour.top))
    if profile.move is not None:
        parts.append(say('moves {inches}"', inches=profile.move))
    if profile.heavy_weapon:
        parts.append(say("Heavy Weapon"))
    if profile.independent:
        parts.append(say("Independent"))
    return ", ".join([*parts, *profile.special])


def _weapon(weapon: ArmyWeapon) -> str:
    parts = [] if weapon.range is None else [f'{weapon.range}"']
    rof = weapon.rof if weapon.moving_rof is None else f"{weapon.rof}/{weapon.moving_rof}"
    parts.append(
        say(
            "ROF {rof}, Anti-tank {anti_tank}, Firepower {firepower}+",
            rof=rof,
            anti_tank=weapon.anti_tank,
            firepower=weapon.firepower,
        )
    )
    if weapon.pinned_rof is not None:
        parts.append(say("ROF {rof} when Pinned Down", rof=weapon.pinned_rof))
    if weapon.limited:
        parts.append(say("Limited {count}", count=weapon.limited))
    if weapon.flame:
        parts.append(say("Flame-thrower"))
    return f"{weapon.name}: {', '.join(parts)}"
