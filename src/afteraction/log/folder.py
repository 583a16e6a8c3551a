"""A folder of ordinary log files. `NAME.jsonl` is the assault NAME, and `NAME.jsonl.seats` holds its seats."""

import os
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock
from typing import NamedTuple

import msgspec

from afteraction.log.archive import TABLE, Card, Seats
from afteraction.log.disk import write_new
from afteraction.log.file import read_lines
from afteraction.log.reader import Reader
from afteraction.log.shared_file import SharedFile, version
from afteraction.log.store import Store
from afteraction.model.characters import is_plain
from afteraction.model.complaints import reworded
from afteraction.model.errors import AfteractionError, StoreError
from afteraction.model.events import Started
from afteraction.model.language import printable, say


class _Beside(msgspec.Struct):
    order: int
    seats: Seats


class _Known(NamedTuple):
    """A file as it was last seen. Its `opening` holds the first hash, and a file that is no log has no card."""

    mark: int
    opening: bytes
    card: Card | None


class Folder:
    poll_seconds = 0.5

    def __init__(self, path: Path) -> None:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(
                say(
                    "{name}: cannot use it as a folder of logs: {cause}",
                    name=printable(str(path)),
                    cause=reworded(error.strerror),
                )
            ) from None
        self._path = path
        self._lock = Lock()
        self._known: dict[str, _Known] = {}
        self._orders: set[int] = set()

    def new(self, card: Card, seats: Seats) -> Store:
        if not self._write_seats(card.id, _Beside(_now(), seats)):
            raise StoreError(say("{id}: it exists", id=card.id))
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

    def tables(self, names: Collection[str], limit: int) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {name: [] for name in names}
        for card in sorted(self._scan().values(), key=lambda card: card.order):
            if card.meta.get(TABLE) in found:
                found[card.meta[TABLE]].append(card.id)
        return {name: ids[-limit:] for name, ids in found.items()}

    def marks(self, ids: Collection[str]) -> dict[str, int]:
        return {id: hash(version(stat)) for id, stat in self._stats(ids)}

    def last_moves(self, ids: Collection[str]) -> dict[str, float]:
        return {id: stat.st_mtime for id, stat in self._stats(ids)}

    def listen(self, heard: Callable[[str | None], None], stop: Event) -> None:
        """Files give no hints."""

    def close(self) -> None:
        pass

    def _log(self, id: str) -> Path:
        return self._path / f"{id}.jsonl"

    def _stats(self, ids: Collection[str]) -> Iterator[tuple[str, os.stat_result]]:
        for id in ids:
            with suppress(OSError):
                yield id, self._log(id).stat()

    def _ids(self) -> list[str]:
        try:
            with os.scandir(self._path) as entries:
                names = [entry.name for entry in entries if entry.name.endswith(".jsonl") and entry.is_file()]
        except OSError as error:
            raise StoreError(say("cannot list the folder of logs: {cause}", cause=reworded(error.strerror))) from None
        return [name.removesuffix(".jsonl") for name in names if is_plain(name)]

    def _scan(self) -> dict[str, Card]:
        with self._lock:
            self._known = {id: self._look(id, mark) for id, mark in self.marks(sorted(self._ids())).items()}
            return {id: known.card for id, known in self._known.items() if known.card}

    def _look(self, id: str, mark: int) -> _Known:
        known = self._known.get(id)
        if known and known.mark == mark:
            return known
        with suppress(OSError, AfteractionError):
            with self._log(id).open("rb") as file:
                opening = file.read(80)
            same = known.card if known and known.opening == opening else None
            return _Known(mark, opening, same or self._read_card(id))
        return _Known(mark, b"", None)

    def _read_card(self, id: str) -> Card | None:
        for batch in Reader().batches(read_lines(self._log(id))):
            started, beside = batch.events[0], self._beside(id)
            assert isinstance(started, Started)
            # Files unpacked together share a time, and paging needs each order to be its own.
            order = beside.order if beside else self._log(id).stat().st_mtime_ns // 1_000
            while order in self._orders:
                order += 1
            self._orders.add(order)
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
            raise StoreError(
                say("cannot write in the folder of logs: {cause}", cause=reworded(error.strerror))
            ) from None
        return True


def _now() -> int:
    return time.time_ns() // 1_000
