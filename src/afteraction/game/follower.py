"""Fold a log's lines as they come."""

from collections.abc import Iterable, Iterator

from afteraction.game.history import History, Moment, fold
from afteraction.log.reader import Reader


class Follower:
    def __init__(self) -> None:
        self.reader = Reader()
        self.history: History | None = None

    def take(self, lines: Iterable[bytes]) -> Iterator[Moment]:
        for history in fold(self.reader.batches(lines), self.history):
            self.history = history
            yield from history.moments_of(history.batches[-1])

    @property
    def over(self) -> bool:
        return self.history is not None and self.history.state.phase == "Ended"
