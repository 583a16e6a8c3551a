"""A log file that is locked only while a batch is added, so that other programs may write it in between."""

import errno
import os
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from itertools import islice
from pathlib import Path

from afteraction.log import disk
from afteraction.log.entry import GENESIS, MIDDLE, OPENER
from afteraction.log.file import FileStore, read_lines, read_secret
from afteraction.log.reader import Reader
from afteraction.model.complaints import reworded
from afteraction.model.errors import Stale, StoreError
from afteraction.model.language import printable, say


class SharedFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._seq = self._offset = 0  # a line whose place is known, so that a refresh reads only what is new
        self._synced: tuple[int, int, int] | None = None
        self._secret: str | None = None

    def lines(self, seq: int = 0) -> Iterator[bytes]:
        number, offset = (self._seq, self._offset) if seq >= self._seq else (0, 0)
        size = self._synced_size()
        for line in read_lines(self._path, offset) if size else ():
            if offset + len(line) > size:
                return
            if number == seq > 0 and line.strip():
                self._seq, self._offset = number, offset
            if number > seq or (number == seq and (line.strip() or not seq)):
                yield line
            number, offset = number + bool(line.strip()), offset + len(line)

    def _synced_size(self) -> int:
        """A writer may have died before its sync, or failed in it, and nothing may be told until it is on disk."""
        try:
            stat = self._path.stat()
            if self._synced != version(stat):
                _sync(self._path)
                self._synced = version(stat)
        except FileNotFoundError:
            return 0
        except OSError as error:
            raise StoreError(
                say(
                    "{name}: cannot read and sync it: {cause}",
                    name=printable(self._path.name),
                    cause=reworded(error.strerror),
                )
            ) from None
        return stat.st_size

    def resume(self, seq: int, size: int, torn: int) -> None:
        """A tail may be another writer's batch on its way, so it is left until the lock is held."""

    def append(self, seq: int, data: bytes) -> None:
        # The name alone, since these messages go to clients.
        try:
            with closing(FileStore(self._path, create=not seq)) as file:
                if seq:
                    size, torn, head = self._end(seq)
                    if not _follows(data, head):
                        raise StoreError(
                            say("{name}: another program replaced the log", name=printable(self._path.name))
                        )
                    file.resume(seq, size, torn)
                elif self._secret:
                    file.keep_secret(self._secret)
                file.append(seq, data)
        except StoreError as error:
            raise StoreError(str(error).replace(printable(str(self._path)), printable(self._path.name))) from None
        assert file.stat
        self._synced = version(file.stat)
        self._seq = seq + data.count(b"\n") - 1
        self._offset = file.stat.st_size - len(data) + data.rfind(b"\n", 0, -1) + 1

    def _end(self, seq: int) -> tuple[int, int, bytes]:
        """The bytes of whole batches, those of a torn one, and the last hash."""
        tail = list(islice(self.lines(seq - 1), 2))
        if len(tail) == 1 and self._seq == seq - 1:
            return self._offset + len(tail[0]), 0, _hash_of(tail[0])
        reader = Reader()
        last = deque(reader.batches(read_lines(self._path)), maxlen=1)
        if reader.next_seq != seq:
            raise Stale(reader.next_seq - 1)
        return reader.size, reader.torn, last[0].head.encode()

    def secret(self) -> str | None:
        return read_secret(self._path) or self._secret

    def keep_secret(self, secret: str) -> None:
        if self.secret() is not None:
            raise StoreError(
                say("{name}.secret exists, and may belong to another game", name=printable(self._path.name))
            )
        self._secret = secret

    def close(self) -> None:
        pass


def version(stat: os.stat_result) -> tuple[int, int, int]:
    """Changes when a file is written or replaced."""
    return stat.st_size, stat.st_mtime_ns, stat.st_ino


def _hash_of(line: bytes) -> bytes:
    return line.partition(OPENER)[2][: len(GENESIS)]


def _follows(data: bytes, head: bytes) -> bool:
    """The file is not held between reading it and appending, so another log of the same length may have come."""
    line = data[: data.index(b"\n")]
    entry = line.partition(MIDDLE)[2].removesuffix(b"}")
    return sha256(head + entry).hexdigest().encode() == _hash_of(line)


def _sync(path: Path) -> None:
    try:
        # Windows syncs only a file that is open for writing.
        with path.open("r+b" if os.name == "nt" else "rb") as file:
            disk.sync(file.fileno())
    except OSError as error:
        # A read-only file or medium can still be watched.
        if error.errno not in (errno.EACCES, errno.EINVAL, errno.EROFS):
            raise
