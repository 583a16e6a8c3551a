"""A folder of ordinary log files. `NAME.jsonl` is the assault NAME, and `NAME.jsonl.seats` holds its seats."""

import os
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock

import msgspec

from afteraction.log.archive import Card, Seats
from afteraction.log.file import read_lines, write_new
from afteraction.log.reader import Reader
from afteraction.log.shared_file import SharedFile
from afteraction.log.store import Store
from afteraction.model.errors import AfteractionError, StoreError
from afteraction.model.events import Started
from afteraction.model.language import printable


class _Beside(msgspec.Struct):
    order: int
    seats: Seats


class Folder:
    poll_seconds = 0.5

    def __init__(self, path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"{printable(str(path))}: cannot use it as a folder of logs: {error.strerror}") from None
        self._path = path
        self._lock = Lock()
        self._cards: dict[str, Card] = {}
        self._unreadable: dict[str, int] = {}  # by the size at which each was last tried
        self._orders: set[int] = set()

    def new(self, card: Card, seats: Seats) -> Store:
        if not self._write_seats(card.id, _Beside(_now(), seats)):
            raise StoreError(f"{card.id}: it exists")
        return SharedFile(self._log(card.id))

    def store(self, id: str) -> Store | None:
        # An id comes from a URL, so it is only ever matched against the folder's own names.
        return SharedFile(self._log(id)) if id in self._ids() else None

    def seats(self, id: str) -> Seats:
        beside = self._beside(id)
        return beside.seats if beside else {}

    def give_seats(self, id: str, seats: Seats) -> bool:
        known = self._scan().get(id)
        return self._write_seats(id, _Beside(known.order if known else _now(), seats))

    def cards(self, meta: Mapping[str, str], before: int | None, limit: int) -> list[Card]:
        found = [card for card in self._scan().values() if meta.items() <= card.meta.items()]
        found = [card for card in found if before is None or card.order < before]
        return sorted(found, key=lambda card: -card.order)[:limit]

    def marks(self, ids: Collection[str]) -> dict[str, int]:
        marks = {}
        for id in ids:
            with suppress(OSError):
                stat = self._log(id).stat()
                marks[id] = hash((stat.st_size, stat.st_mtime_ns))
        return marks

    def listen(self, heard: Callable[[str | None], None], stop: Event) -> None:
        """Files give no hints."""

    def close(self) -> None:
        pass

    def _log(self, id: str) -> Path:
        return self._path / f"{id}.jsonl"

    def _ids(self) -> list[str]:
        try:
            with os.scandir(self._path) as entries:
                names = [entry.name for entry in entries if entry.name.endswith(".jsonl") and entry.is_file()]
        except OSError as error:
            raise StoreError(f"cannot list the folder of logs: {error.strerror}") from None
        return [name.removesuffix(".jsonl") for name in names if name.isprintable()]

    def _scan(self) -> dict[str, Card]:
        with self._lock:
            cards = {id: self._cards.get(id) or self._read_card(id) for id in sorted(self._ids())}
            self._cards = {id: card for id, card in cards.items() if card}
            return self._cards

    def _read_card(self, id: str) -> Card | None:
        with suppress(OSError, AfteractionError):
            stat = self._log(id).stat()
            if self._unreadable.get(id) != stat.st_size:
                self._unreadable[id] = stat.st_size
                for batch in Reader().batches(read_lines(self._log(id))):
                    started, beside = batch.events[0], self._beside(id)
                    assert isinstance(started, Started)
                    # Files unpacked together share a time, and paging needs each order to be its own.
                    order = beside.order if beside else stat.st_mtime_ns // 1_000
                    while order in self._orders:
                        order += 1
                    self._orders.add(order)
                    del self._unreadable[id]
                    return Card(id, started.scenario.title, started.scenario.meta, order)
        return None

    def _beside(self, id: str) -> _Beside | None:
        try:
            return msgspec.json.decode((self._path / f"{id}.jsonl.seats").read_bytes(), type=_Beside)
        except (OSError, msgspec.MsgspecError):
            return None

    def _write_seats(self, id: str, beside: _Beside) -> bool:
        try:
            write_new(self._path / f"{id}.jsonl.seats", msgspec.json.encode(beside), 0o600)
        except FileExistsError:
            return False
        except OSError as error:
            raise StoreError(f"cannot write in the folder of logs: {error.strerror}") from None
        return True


def _now() -> int:
    return time.time_ns() // 1_000
