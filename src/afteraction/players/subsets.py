"""The groups worth listing, where any group of guns or platoons may be named."""

from collections.abc import Iterator
from itertools import chain, combinations, islice

LISTED = 16


def largest_first(names: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    by_size = (combinations(names, size) for size in range(len(names), 0, -1))
    return islice(chain.from_iterable(by_size), LISTED)
