"""A log file that is locked only while a batch is added, so that other programs may write it in between."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from afteraction.log.file import FileStore, read_lines, read_secret
from afteraction.log.reader import Reader
from afteraction.model.errors import Stale, StoreError
from afteraction.model.language import printable


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seq = self._offset = 0  # a line whose place is known, so that a refresh reads only what is new
        self._secret: str | None = None

    def lines(self, seq: int = 0) -> Iterator[bytes]:
        number, offset = (self._seq, self._offset) if seq >= self._seq else (0, 0)
        if offset and not (self._path.is_file() and self._path.stat().st_size >= offset):
            raise StoreError(f"{printable(self._path.name)}: it was removed or cut short")
        if not (seq or self._path.exists()):
            return
        lines = read_lines(self._path, offset)
        for line in lines if seq else ():
            if number == seq and line.strip():
                self._seq, self._offset = number, offset
                yield line
                break
            number, offset = number + bool(line.strip()), offset + len(line)
        else:
            if seq:
                self._seq, self._offset = number, offset
        yield from lines

    def resume(self, seq: int, size: int, torn: int) -> None:
        """A tail may be another writer's batch on its way, so it is left until the lock is held."""
        self._seq, self._offset = seq, size

    def append(self, seq: int, data: bytes) -> None:
        with closing(FileStore(self._path, create=not seq)) as file:
            if seq:
                file.resume(seq, *self._end(seq))
            elif self._secret:
                file.keep_secret(self._secret)
            file.append(seq, data)
            self._seq, self._offset = seq + data.count(b"\n"), self._path.stat().st_size

    def _end(self, seq: int) -> tuple[int, int]:
        """The bytes of whole batches, and of a torn one."""
        if next(self.lines(seq), None) is None and self._seq == seq:
            return self._offset, 0
        reader = Reader()
        deque(reader.batches(read_lines(self._path)), maxlen=0)
        if reader.next_seq != seq:
            raise Stale(reader.next_seq - 1)
        return reader.size, reader.torn

    def secret(self) -> str | None:
        return read_secret(self._path)

    def keep_secret(self, secret: str) -> None:
        self._secret = secret

    def close(self) -> None:
        pass
