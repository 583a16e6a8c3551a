"""Pair off as many as possible: movers with enemies, hits with targets, teams with places."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

L = TypeVar("L", bound=Hashable)
R = TypeVar("R", bound=Hashable)


class Matching(Generic[L, R]):
    """A maximum matching that grows one seeker at a time.

    It asks for `options` only as it needs them, because finding one may mean planning a route.
    A seeker that was paired stays paired, so adding the best first gives the best set.
    """

    def __init__(self, options: Callable[[L], Iterable[R]], seekers: Iterable[L] = ()) -> None:
        self._options = options
        self.holder: dict[R, L] = {}
        self._spent: set[R] = set()  # no path from these leads to anything free, and none ever will
        for seeker in seekers:
            self.add(seeker)

    def __len__(self) -> int:
        return len(self.holder)

    def add(self, seeker: L) -> bool:
        came: dict[R, tuple[L, R | None]] = {}
        queue: list[tuple[L, R | None]] = [(seeker, None)]
        for entry in queue:
            for option in self._options(entry[0]):
                if option in came or option in self._spent:
                    continue
                came[option] = entry
                if option in self.holder:
                    queue.append((self.holder[option], option))
                    continue
                freed: R | None = option
                while freed is not None:
                    taker, given_up = came[freed]
                    self.holder[freed] = taker
                    freed = given_up
                return True
        self._spent.update(came)
        return False
