"""Read army files into profiles, and say what cannot be used and why."""

from collections.abc import Sequence

from afteraction.model.language import say
from afteraction.scenario.armies.counts import Held, count_teams
from afteraction.scenario.armies.entries import Card, Effort, Entry, Shelf
from afteraction.scenario.armies.figures import key
from afteraction.scenario.armies.files import ArmyFile, roots_of
from afteraction.scenario.armies.holdings import Holding, holding_of, teams_in, unit_of
from afteraction.scenario.armies.profiles import Army, ArmyProfile, Skipped, figures_of
from afteraction.scenario.armies.ratings import Unusable, is_team, rated
from afteraction.scenario.armies.teams import profiles_of

_STEPS_FOR_A_TEAM = 20


def read_army(files: Sequence[ArmyFile]) -> Army:
    """Raises `InputError`, naming the file and the cause."""
    effort = Effort()
    shelf = Shelf(roots_of(files), effort)
    _adopt_shared_choices(shelf.entries)
    skipped: list[Skipped] = []
    held: Held = {}
    for entry in shelf.entries:
        effort.spend(len(entry.cards) * len(unit_of(entry).cards) // 10 if entry.cards else 0)
        if entry.cards and (cards := teams_in(entry)):
            held[entry] = _profiles(cards, unit_of(entry).name, holding_of(entry, effort), skipped, effort)
        else:
            skipped += [Skipped(name, say("it is in none of these files")) for name in entry.missing]
    count_teams(held, effort)
    units = _by_unit(held)
    for card in filter(is_team, shelf.loose):
        units.append(_profiles([card], "", Holding([], [], [], []), skipped, effort))
    return Army(_told_apart(units), list(dict.fromkeys(skipped)))


def _adopt_shared_choices(entries: list[Entry]) -> None:
    """A shared size choice or group has no entry above it, so it takes the first that links to it."""
    for link in entries:
        if link.target and link.above and not link.target.above:
            link.target.above = link.above


def _profiles(
    cards: list[Card], unit: str, holding: Holding, skipped: list[Skipped], effort: Effort
) -> list[ArmyProfile]:
    pieces = len(holding.lines) + len(holding.rules) + sum(len(option.lines) for option in holding.options)
    effort.spend(len(cards) * (_STEPS_FOR_A_TEAM + len(cards) + pieces) * (1 + pieces // 10))
    profiles = []
    for card in sorted(cards, key=lambda card: card.hidden):
        try:
            profiles += profiles_of(rated(card, unit, holding.rules), card, cards, holding)
        except Unusable as cause:
            skipped.append(Skipped(card.name, str(cause), unit))
    return _without_repeated_variants(profiles)


def _without_repeated_variants(profiles: list[ArmyProfile]) -> list[ArmyProfile]:
    """Of several grades of one team, the first stands for the unit's other teams."""
    seen = {key(profile.name) for profile in profiles if not profile.variant_of}
    kept = []
    for profile in profiles:
        if not profile.variant_of or key(profile.name) not in seen:
            kept.append(profile)
        seen.add(key(profile.name))
    return kept


def _by_unit(held: Held) -> list[list[ArmyProfile]]:
    units: dict[Entry, list[ArmyProfile]] = {}
    for entry, profiles in held.items():
        units.setdefault(unit_of(entry), []).extend(profiles)
    return list(units.values())


def _told_apart(units: list[list[ArmyProfile]]) -> list[list[ArmyProfile]]:
    """Name and unit must pick out one set of figures, so a second set has its unit numbered. Repeats are dropped."""
    known: dict[tuple[str, str], dict[object, int]] = {}
    kept = []
    for unit in units:
        profiles = []
        for profile in unit:
            sets = known.setdefault((profile.name, profile.unit), {})
            figures = figures_of(profile)
            if figures in sets and profile.count is None:
                continue
            number = sets.setdefault(figures, len(sets) + 1)
            if number > 1:
                profile.unit = f"{profile.unit} #{number}".strip()
            profiles.append(profile)
        if profiles:
            kept.append(profiles)
    return kept
