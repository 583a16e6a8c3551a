"""Where a file does not say which team a weapon or a count is for, only their names pair them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

_COMMON = {"team", "teams", "platoon", "company", "hq", "with", "and", "optional", "additional", "add"}


@lru_cache(maxsize=4096)
def words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"\d+[.,]\d+\w*|\w+", name.casefold())) - _COMMON


def shared_words(name: str, other: str) -> int:
    return len(words(name) & words(other))


def closest(name: str, others: Sequence[str]) -> set[str]:
    """Those that share the most words with `name`, if any shares one."""
    shared = {other: shared_words(name, other) for other in others}
    most = max(shared.values(), default=0)
    return {other for other in others if most and shared[other] == most}


def likeness(name: str, others: Iterable[str]) -> float:
    """From 0 to 1, for the best of `others`: the share of all their words that both have."""
    shares = [shared_words(name, other) / (len(words(name) | words(other)) or 1) for other in others]
    return max(shares, default=0)


def are_one_team(names: Sequence[str]) -> bool:
    """Whether each has every word of the shortest, as `StuG - 20th` has of `StuG`."""
    shortest = min(map(words, names), key=len)
    return all(shortest <= words(name) for name in names)
