"""A log in an ordinary file: any number of readers, and one writer."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, dropwhile, islice
from pathlib import Path

from afteraction.log.entry import OPENER
from afteraction.model import limits
from afteraction.model.errors import InputError, Stale, StoreError
from afteraction.model.language import printable

StrPath = str | os.PathLike[str]

_BINARY = getattr(os, "O_BINARY", 0)


def read_lines(path: StrPath, offset: int = 0) -> Iterator[bytes]:
    """Takes no lock and repairs nothing. A line past the limit comes cut off, for the reader to refuse."""
    try:
        with Path(path).open("rb") as file:
            if os.fstat(file.fileno()).st_size > limits.LOG_BYTES:
                raise InputError(f"the log is larger than {limits.LOG_BYTES:,} bytes, the limit")
            if offset:
                file.seek(offset)
            yield from iter(partial(file.readline, limits.LOG_LINE_BYTES + 1), b"")
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def read_secret(log: Path) -> str | None:
    try:
        return Path(f"{os.path.realpath(log)}.secret").read_text(encoding="utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StoreError(f"{printable(log.name)}: cannot read the secret beside it: {error.strerror}") from error


def write_new(path: Path, data: bytes, mode: int) -> None:
    """Durably, and never over another file."""
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | _BINARY, mode), "wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    if os.name != "nt":  # Windows cannot sync a folder
        fd = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(fd)
        finally:
            os.close(fd)


class FileStore:
    """Holds the writer's lock until it is closed. `LOG.secret` and `LOG.torn-N` may stand beside the log."""

    def __init__(self, path: StrPath, *, create: bool) -> None:
        from filelock import FileLock, Timeout

        self._name = printable(os.fspath(path))
        self._path = Path(os.path.realpath(path))
        self._seq = self._size = 0
        self._fd: int | None = None
        self._fault = "it has been closed"
        self._made: list[Path] = []  # removed again unless a first batch is stored
        self.set_aside: Path | None = None
        self._lock = FileLock(self._beside("lock"), timeout=0, thread_local=False)
        flags = os.O_WRONLY | os.O_APPEND | _BINARY | (os.O_CREAT | os.O_EXCL if create else 0)
        try:
            with self._reporting("open"):
                self._fd = os.open(self._path, flags, 0o666)
                if create:
                    self._made.append(self._path)
                try:
                    self._lock.acquire()
                except Timeout:
                    raise StoreError(f"{self._name}: another program is writing this log") from None
                if create:
                    _sync_folder(self._path.parent)
        except BaseException:
            self.close()
            raise

    def lines(self, seq: int = 0) -> Iterator[bytes]:
        if not seq:
            return read_lines(self._path)
        entries = dropwhile(lambda line: OPENER not in line, read_lines(self._path))
        # Nobody else can have written, so a game that asks what is new need not read the file again.
        return iter(()) if seq == self._seq else islice(entries, seq, None)

    def resume(self, seq: int, size: int, torn: int) -> None:
        fd = self._open_fd()
        with self._reporting("repair"), self._path.open("rb") as file:
            file.seek(size - 1)
            last, rest = file.read(1), file.read()
            if torn:
                names = (self._beside(f"torn-{number}") for number in count(1))
                self.set_aside = next(name for name in names if not name.exists())
                write_new(self.set_aside, rest, 0o666)
            if rest:
                os.ftruncate(fd, size)
            if last != b"\n":
                size += os.write(fd, b"\n")
            # The last writer may have died between its write and its sync.
            os.fsync(fd)
        self._seq, self._size = seq, size

    def append(self, seq: int, data: bytes) -> None:
        fd = self._open_fd()
        if seq != self._seq:
            raise Stale(self._seq - 1)
        if self._size + len(data) > limits.LOG_BYTES:
            raise StoreError(f"{self._name}: the log would pass {limits.LOG_BYTES:,} bytes, the limit")
        try:
            written = os.write(fd, data)
            while written < len(data):
                written += os.write(fd, data[written:])
            os.fsync(fd)
        except BaseException as error:
            # After a failed sync nothing says what the disk holds, so only a fresh read of the file can be trusted.
            advice = "" if self._made else "; open it again"
            self.close()
            self._fault = f"a write failed earlier{advice}"
            if isinstance(error, OSError):
                raise StoreError(f"{self._name}: cannot write it: {error.strerror}{advice}") from error
            raise
        self._made.clear()
        self._seq += data.count(b"\n")
        self._size += len(data)

    def secret(self) -> str | None:
        return read_secret(self._path)

    def keep_secret(self, secret: str) -> None:
        path = self._beside("secret")
        with self._reporting("keep the secret beside"):
            if os.path.lexists(path):
                raise StoreError(f"{self._name}.secret exists, and may belong to another game; move it away")
            self._made.append(path)
            write_new(path, f"{secret}\n".encode(), 0o600)

    def close(self) -> None:
        if self._fd is not None:
            fd, self._fd = self._fd, None
            with suppress(OSError):
                os.close(fd)
        while self._made:
            with suppress(OSError):
                self._made.pop().unlink()
        self._lock.release()

    def _open_fd(self) -> int:
        if self._fd is None:
            raise StoreError(f"{self._name}: {self._fault}")
        return self._fd

    def _beside(self, suffix: str) -> Path:
        return self._path.parent / f"{self._path.name}.{suffix}"

    @contextmanager
    def _reporting(self, action: str) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise StoreError(f"{self._name}: it exists, and a log is never overwritten") from None
        except OSError as error:
            raise StoreError(f"{self._name}: cannot {action} it: {error.strerror}") from error
