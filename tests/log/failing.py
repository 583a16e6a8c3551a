"""A disk that fails on cue."""

import errno
import os

from afteraction.log import disk, file


class Disk:
    """Stands in for `os`, and fails its nth write, sync or truncation. A write gets half way."""

    def __init__(self, nth, error=None):
        self.calls, self._nth, self._error = [], nth, error or OSError(errno.ENOSPC, "No space left on device")

    def __getattr__(self, name):
        if name not in ("write", "fsync", "ftruncate"):
            return getattr(os, name)

        def call(fd, *arguments):
            self.calls.append(name)
            if len(self.calls) - 1 != self._nth:
                return getattr(os, name)(fd, *arguments)
            if name == "write":
                os.write(fd, arguments[0][: len(arguments[0]) // 2])
            raise self._error

        return call


def fail(monkeypatch, nth, error=None):
    failing = Disk(nth, error)
    for module in (disk, file):
        monkeypatch.setattr(module, "os", failing)
    return failing
