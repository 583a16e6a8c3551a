"""How many of each team a roster's unit has, from the names of its size selections."""

from afteraction.model.language import say
from afteraction.scenario.armies.entries import Effort, Entry
from afteraction.scenario.armies.likeness import likeness, words
from afteraction.scenario.armies.profiles import VEHICLES, ArmyProfile
from afteraction.scenario.armies.sizes import is_size, parts_of

Held = dict[Entry, list[ArmyProfile]]


def count_teams(held: Held, effort: Effort) -> None:
    """Outer selections come first, as their sizes also count the transports below them."""
    for entry, profiles in held.items():
        if entry.number is None or not profiles:
            continue
        sizes = _sizes(entry, held)
        below = _selections_below(entry)
        attached: list[ArmyProfile] = []
        for other in below:
            attached += held.get(other, ())
        effort.spend(len(below) * (len(below) + len(profiles) + len(attached)))
        teams = [one for one in profiles if not one.variant_of]
        if sizes:
            _share_out(sizes, profiles, attached)
            _note_swaps(sizes, below, held, profiles)
        elif len(teams) == 1 and teams[0].count is None:
            teams[0].count = entry.number


def _selections_below(entry: Entry) -> list[Entry]:
    found = list(entry.below)
    for below in found:  # which grows
        found += below.below
    return found


def _sizes(entry: Entry, held: Held) -> list[Entry]:
    """Some catalogues have no size choices, and count models instead."""
    if is_size(entry.name):
        return [entry]
    found = []
    waiting = list(entry.below)
    for below in waiting:  # which grows
        if below in held:
            continue
        if is_size(below.name) or below.is_model:
            found.append(below)
        else:
            waiting += below.below
    return found


def _parts(size: Entry) -> list[tuple[int, str]]:
    parts = parts_of(size.name) if is_size(size.name) else [(1, size.name)]
    return [(count * (size.number or 0), name) for count, name in parts]


def _share_out(sizes: list[Entry], profiles: list[ArmyProfile], attached: list[ArmyProfile]) -> None:
    teams = {one.name: one for one in profiles if not one.variant_of}
    for team in teams.values():
        team.count = None
    for size in sizes:
        for place, (count, name) in enumerate(_parts(size)):
            owner = _owner(name, profiles, attached)
            if not owner and len(teams) == 1 and (place == 0 or profiles[0].kind in VEHICLES):
                owner = profiles[0]
            if not owner:
                _leave_out(f"{count}x {name}", profiles)
                continue
            owner.count = (owner.count or 0) + count
            if owner.variant_of in teams and any(owner is one for one in profiles):
                team = teams[owner.variant_of]
                team.count = (team.count or 0) + count
                team.in_variants += count


def _owner(name: str, profiles: list[ArmyProfile], attached: list[ArmyProfile]) -> ArmyProfile | None:
    def fit(profile: ArmyProfile) -> tuple[float, float]:
        weapons = [weapon.name for weapon in profile.weapons if not weapon.extra and not weapon.limited]
        return likeness(name, [profile.name, *weapons]), likeness(name, [profile.name])

    best = max(profiles + attached, key=fit)
    return best if fit(best)[0] else None


def _note_swaps(sizes: list[Entry], below: list[Entry], held: Held, profiles: list[ArmyProfile]) -> None:
    """A roster does not say whether a count under the size adds teams or replaces them."""
    for other in below:
        is_swap = other.name.casefold().startswith("replace")
        if other in sizes or other in held or not (is_swap or parts_of(other.name)):
            continue
        repeats_the_size = other.above and words(other.name) <= words(other.above.name)
        if not repeats_the_size:
            _leave_out(other.name, profiles)


def _leave_out(choice: str, profiles: list[ArmyProfile]) -> None:
    profiles[0].doubts += (say("The counts of its unit leave out this choice: {choice}.", choice=choice),)
