"""Get bytes on to the disk, and write a file whole or not at all."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

BINARY = getattr(os, "O_BINARY", 0)
UNSUPPORTED = frozenset({errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY})
"""How a file system says that it does not do a thing, as opposed to having failed at it."""

_naming = Lock()


@cache
def platform_module(name: str) -> Any:
    """`fcntl` or `msvcrt`, or None on a platform without it."""
    try:
        return __import__(name)
    except ImportError:
        return None


def write_all(fd: int, data: bytes) -> None:
    written = os.write(fd, data)
    while written < len(data):
        written += os.write(fd, data[written:])


def sync(fd: int) -> None:
    fcntl = platform_module("fcntl")
    # On macOS, fsync leaves the bytes in the drive's cache.
    if hasattr(fcntl, "F_FULLFSYNC"):
        try:
            fcntl.fcntl(fd, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in UNSUPPORTED:
                raise
    os.fsync(fd)


def write_new(path: Path, data: bytes, mode: int = 0o666) -> None:
    """Raises `FileExistsError` sooner than replace a file. A failure leaves nothing at `path`."""
    _check_free(path)
    with _draft(path.parent, data, mode) as draft:
        name_new(draft, path)


def write_over(path: Path, data: bytes) -> None:
    """A file that is there keeps its permissions, and stays as it is until the new one is whole."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device must not be replaced
        return
    path = Path(os.path.realpath(path))
    mode = stat.S_IMODE(path.stat().st_mode) if path.exists() else None
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with _draft(path.parent, data, 0o666 if mode is None else mode) as draft:
        if mode is not None:
            with suppress(OSError):  # not every file system has permissions
                draft.chmod(mode)
        draft.replace(path)
    _sync_folder(path.parent)


def name_new(draft: Path, path: Path) -> None:
    """Move a finished file to a name that is free."""
    try:
        os.link(draft, path)
    except (OSError, AttributeError):
        # FAT and some platforms have no hard links, and a rename would not refuse a name that is taken.
        with _naming:
            _check_free(path)
            draft.rename(path)
    try:
        draft.unlink(missing_ok=True)
        _sync_folder(path.parent)
    except BaseException:
        discard(path)
        raise


def discard(path: Path) -> None:
    """Tidy up, without hiding the error that called for it."""
    with suppress(OSError):
        path.unlink()


def _check_free(path: Path) -> None:
    if os.path.lexists(path):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))


@contextmanager
def _draft(folder: Path, data: bytes, mode: int) -> Iterator[Path]:
    draft = folder / f".afteraction-{os.urandom(8).hex()}.tmp"
    fd = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | BINARY, mode)
    try:
        try:
            write_all(fd, data)
            sync(fd)
        finally:
            os.close(fd)
        yield draft
    finally:
        discard(draft)


def _sync_folder(folder: Path) -> None:
    try:
        fd = os.open(folder, os.O_RDONLY)
    except PermissionError:
        return  # Windows opens no folder, and elsewhere one may be writable but not readable
    try:
        sync(fd)
    except OSError as error:
        if error.errno not in UNSUPPORTED and error.errno != errno.EBADF:
            raise
    finally:
        os.close(fd)
