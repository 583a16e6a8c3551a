"""Which of an entry's weapons a team carries, and which make other teams of its unit."""

from collections.abc import Sequence

from msgspec import Struct

from afteraction.model.language import say
from afteraction.scenario.armies.figures import key
from afteraction.scenario.armies.holdings import Holding, Option
from afteraction.scenario.armies.likeness import are_one_team, closest, shared_words
from afteraction.scenario.armies.profiles import ArmyProfile
from afteraction.scenario.armies.sizes import is_size, parts_of
from afteraction.scenario.armies.weapons import Line, is_machine_gun


class Variant(Struct):
    """`added` is how many a roster has on top of the unit's size."""

    name: str
    lines: list[Line]
    rules: list[str] = []
    added: int | None = None


class Arms(Struct):
    carried: list[Line]
    extra: list[Line]
    variants: list[Variant]
    doubts: list[str]


def arms_of(team: ArmyProfile, fellows: Sequence[str], holding: Holding) -> Arms:
    """`fellows` names every team of the entry, this one too."""
    own = _share(team, fellows, holding.lines)
    options = [Option(one.name, one.number, _share(team, fellows, one.lines), one.rules) for one in holding.options]
    options = [option for option in options if option.lines]
    arms = Arms([], [], [], [])
    if not own and (usual := _in_every_size(options)):
        own = usual
    arms.carried = _carried(team, own)
    for option in options:
        if option.number and all(line.is_limited for line in option.lines):
            arms.carried += _without(option.lines, arms.carried)
    offered = list(own)
    for option in options:
        offered += option.lines
    arms.extra = _without(offered + _unpaired(fellows, holding.lines), arms.carried)
    arms.variants = _variants(team, own, options, arms.carried)
    arms.doubts = _doubts(team, fellows, arms)
    return arms


def _without(lines: list[Line], others: list[Line]) -> list[Line]:
    taken = {line.name for line in others}
    return list({line.name: line for line in lines if line.name not in taken}.values())


def _share(team: ArmyProfile, fellows: Sequence[str], lines: list[Line]) -> list[Line]:
    if len(fellows) == 1:
        return lines
    share = []
    for line in lines:
        if owners := closest(line.name, fellows):
            is_its = team.name in owners
        else:
            is_its = are_one_team(fellows) or (line.is_limited and team.kind == "infantry")
        if is_its:
            share.append(line)
    return share


def _unpaired(fellows: Sequence[str], lines: list[Line]) -> list[Line]:
    return [line for line in lines if not closest(line.name, fellows)]


def _in_every_size(options: list[Option]) -> list[Line]:
    """The weapons of a team whose entry has none, if every size of its unit has the same."""
    choices = [option for option in options if is_size(option.name)] or options
    if len({frozenset(line.name for line in choice.lines) for choice in choices}) == 1:
        return choices[0].lines
    return []


def _carried(team: ArmyProfile, own: list[Line]) -> list[Line]:
    usual = [line for line in own if not line.is_optional] or own
    usual = [line for line in usual if not line.hidden] or usual
    if team.kind != "infantry":
        return list(usual)
    main = [line for line in usual if not line.is_limited]
    namesakes = [line for line in main if key(line.name) == key(team.name)]
    small_arms = [line for line in main if line.weapon and not line.needs_a_crew]
    light = [line for line in main if line.weapon and not line.rules.heavy_weapon]
    chosen = [line for line in namesakes if line.weapon] or small_arms or light or main
    return [line for line in usual if line in chosen or line.is_limited]


def _variants(team: ArmyProfile, own: list[Line], options: list[Option], carried: list[Line]) -> list[Variant]:
    if team.kind == "infantry":
        variants = _crews(own, options, carried)
    else:
        variants = _with_each_gun(carried) + _models(options, carried)
    named = {}
    for variant in variants:
        named[key(variant.name)] = variant
    named.pop(key(team.name), None)
    return list(named.values())


def _crews(own: list[Line], options: list[Option], carried: list[Line]) -> list[Variant]:
    """Each weapon of an infantry unit is a team, unless any of its teams may use it."""
    main = [line for line in carried if not line.is_limited]
    sole = [main[0].name] if len(main) == 1 else []
    for_all = [line for line in carried if line.is_limited]
    variants = []
    for option in [Option("", None, own, []), *options]:
        if option.name.casefold().startswith("replace") and not _replaces_a_team(option, main):
            continue
        added = None if is_size(option.name) or option.name.casefold().startswith("replace") else option.number
        for line in option.lines:
            if not line.is_limited and line.name not in sole:
                lines = [line] if line.needs_a_crew else [line, *for_all]
                variants.append(Variant(line.bare_name, lines, option.rules, added))
    return variants


def _replaces_a_team(option: Option, main: list[Line]) -> bool:
    """A swap may be for the unit's half-tracks instead."""
    return "team" in option.name.casefold() or any(shared_words(option.name, line.name) for line in main)


def _guns(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.weapon and not (line.weapon.flame or is_machine_gun(line.name))]


def _with_each_gun(carried: list[Line]) -> list[Variant]:
    """Few vehicles have two guns, but many entries list the guns of two models."""
    guns = _guns(carried)
    if len(guns) < 2:
        return []
    others = _without(carried, guns)
    return [Variant(gun.bare_name, [gun, *others]) for gun in guns]


def _models(options: list[Option], carried: list[Line]) -> list[Variant]:
    """A size choice with weapons of its own is another model of the vehicle or gun."""
    variants = []
    for option in options:
        if is_size(option.name):
            models = [name for _, name in parts_of(option.name)]
        else:
            models = [] if carried else [option.name]
        for model in models:
            lines = [line for line in option.lines if model in (closest(line.name, models) or models)]
            if _without(lines, carried):
                variants.append(Variant(model, lines, option.rules))
    return variants


def _doubts(team: ArmyProfile, fellows: Sequence[str], arms: Arms) -> list[str]:
    doubts = [line.fault for line in arms.carried if line.fault]
    main = [line for line in arms.carried if line.weapon and not line.is_limited]
    if not arms.carried:
        doubts.append(say("Its weapons depend on a choice.") if arms.extra else say("The file gives it no weapon."))
    elif not are_one_team(fellows):
        doubts.append(say("Its entry holds several teams, so its weapons were picked by their names."))
    if len(main if team.kind == "infantry" else _guns(main)) > 1:
        doubts.append(say("It has every weapon of its entry, though they may be those of different teams."))
    return doubts
