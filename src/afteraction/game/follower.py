"""Fold a log's lines as they come."""

from collections.abc import Iterable, Iterator

from afteraction.game.history import History, Moment
from afteraction.log.reader import Reader


class Follower:
    def __init__(self) -> None:
        self.reader = Reader()
        self.history: History | None = None

    def take(self, lines: Iterable[bytes]) -> Iterator[Moment]:
        for batch in self.reader.batches(lines):
            if self.history:
                self.history._add(batch)
            else:
                self.history = History(batch)
            yield from self.history._moments_of(batch)

    @property
    def over(self) -> bool:
        return self.history is not None and self.history.state.phase == "Ended"
