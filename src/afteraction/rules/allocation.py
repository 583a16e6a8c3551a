"""Which ways of placing hits are legal. These functions know who is in reach of each hit, and no geometry."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from afteraction.model.breach import Finding
from afteraction.model.teams import Team
from afteraction.rules.matching import Matching

Reach = Sequence[Sequence[str]]
"""For each hit, the teams that it could go on."""

Allocation = tuple[str, ...]

ORDER = ("allocate.even", "allocate.working-first", "allocate.transport-last", "allocate.weakest-armour")


class Standing(NamedTuple):
    """All that these rules ask about a team. `top` is None without armour."""

    disabled: bool
    transport: bool
    top: int | None

    @classmethod
    def of(cls, team: Team) -> "Standing":
        return cls(not team.working, team.kind == "transport", team.armour.top if team.armour else None)


def _passes(reach: Reach, allocation: Allocation, source: str) -> dict[str, tuple[int, str]]:
    """Every team that a hit is passable to from `source`, with the hit that would arrive and where it comes from."""
    hits_on: dict[str, list[int]] = {}
    for hit, team in enumerate(allocation):
        hits_on.setdefault(team, []).append(hit)
    found: dict[str, tuple[int, str]] = {}
    queue = [source]
    for team in queue:
        for hit in hits_on.get(team, ()):
            for other in reach[hit]:
                if other != source and other not in found:
                    found[other] = hit, team
                    queue.append(other)
    return found


def _fault(team: str, other: str, hits: int, fewer: int, standing: Mapping[str, Standing]) -> Finding | None:
    a, b = standing[team], standing[other]
    if fewer <= hits - 2:
        return Finding("allocate.even", "uneven", {"team": team, "other": other, "hits": hits, "fewer": fewer})
    if a.disabled and not b.disabled:
        return Finding("allocate.working-first", "disabled-first", {"team": team, "other": other})
    if a.disabled == b.disabled and a.transport and not b.transport:
        return Finding("allocate.transport-last", "transport-first", {"team": team, "other": other})
    if a[:2] == b[:2] and a.top is not None and b.top is not None and b.top < a.top:
        return Finding(ORDER[3], "thick-armour", {"team": team, "other": other, "top": a.top, "thinner": b.top})
    return None


def faults(reach: Reach, allocation: Allocation, standing: Mapping[str, Standing]) -> list[Finding]:
    """One finding for each rule that an allocation breaks."""
    count = Counter(allocation)
    found: dict[str, Finding] = {}
    for team, hits in count.items():
        for other in _passes(reach, allocation, team):
            if count[other] < hits and (fault := _fault(team, other, hits, count[other], standing)):
                found.setdefault(fault.rule, fault)
    return [found[rule] for rule in ORDER if rule in found]


def least_harmful(reach: Reach, standing: Mapping[str, Standing], harm: Callable[[int, str], int]) -> Allocation:
    """Fill places in an order that satisfies every rule, then swap and shift hits so that the worst matter least."""
    hits_for = {team: [hit for hit, teams in enumerate(reach) if team in teams] for team in standing}
    matching = Matching[tuple[str, int], int](lambda place: hits_for[place[0]])
    teams, layer = [team for team in standing if hits_for[team]], 0

    def rank(team: str) -> tuple[bool, bool, bool, int]:
        # Armour may save a first hit. A second does no more to a team that the first Destroyed.
        disabled, transport, top = standing[team]
        return disabled, transport, (top is None) == (layer == 0), top or 0

    while teams and len(matching) < len(reach):
        teams = [team for team in sorted(teams, key=rank) if len(matching) < len(reach) and matching.add((team, layer))]
        layer += 1
    placed = [matching.holder[hit][0] for hit in range(len(reach))]
    improved = True
    while improved:
        improved = False
        for one in [hit for hit, team in enumerate(placed) if standing[team].top is not None]:
            for two in range(len(placed)):
                a, b = placed[one], placed[two]
                if b in reach[one] and a in reach[two] and harm(one, b) + harm(two, a) < harm(one, a) + harm(two, b):
                    placed[one], placed[two], improved = b, a, True
            # The rules rank armour by Top alone, so a gun's hit may do less to a like vehicle with a thicker Side.
            for b in reach[one]:
                if standing[b] == standing[placed[one]] and harm(one, b) < harm(one, placed[one]):
                    shifted = [*placed[:one], b, *placed[one + 1 :]]
                    if not faults(reach, tuple(shifted), standing):
                        placed, improved = shifted, True
    return tuple(placed)


def legal_allocations(reach: Reach, standing: Mapping[str, Standing], first: Allocation) -> Iterator[Allocation]:
    """One allocation for each legal way to share the hits out, beginning with `first`, which must be legal."""
    seen, queue = {tuple(sorted(first))}, [first]
    yield first
    for allocation in queue:
        count = Counter(allocation)
        for source in count:
            passes = _passes(reach, allocation, source)
            for team in passes:
                if count[team] == count[source] - 1:
                    moved, to = list(allocation), team
                    while to != source:
                        hit, origin = passes[to]
                        moved[hit], to = to, origin
                    if (key := tuple(sorted(moved))) not in seen:
                        seen.add(key)
                        if not faults(reach, tuple(moved), standing):
                            queue.append(tuple(moved))
                            yield queue[-1]


def rearranged(reach: Reach, names: Sequence[str]) -> Allocation:
    """The names in the first order that keeps every hit in reach, or else as many hits as can be."""
    if all(name in teams for name, teams in zip(names, reach, strict=True)):
        return tuple(names)
    fits = [[slot for slot, name in enumerate(names) if name in teams] for teams in reach]
    best = Matching[int, int](fits.__getitem__, range(len(reach)))
    slot_of = {hit: slot for slot, hit in best.holder.items()}
    if len(best) < len(names):
        left = iter([slot for slot in range(len(names)) if slot not in best.holder])
        return tuple(names[slot_of[hit] if hit in slot_of else next(left)] for hit in range(len(reach)))
    for hit in range(len(reach)):
        _take_earliest(hit, fits, slot_of)
    return tuple(names[slot_of[hit]] for hit in range(len(reach)))


def _take_earliest(hit: int, fits: list[list[int]], slot_of: dict[int, int]) -> None:
    """Give a hit the earliest name that the later hits can spare by shuffling among themselves."""
    onward: dict[int, tuple[int, int] | None] = {slot_of[hit]: None}
    queue = [slot_of[hit]]
    for slot in queue:
        for later in range(hit + 1, len(fits)):
            if slot_of[later] not in onward and slot in fits[later]:
                onward[slot_of[later]] = later, slot
                queue.append(slot_of[later])
    slot = slot_of[hit] = next(slot for slot in fits[hit] if slot in onward)
    while step := onward[slot]:
        later, slot = step
        slot_of[later] = slot
