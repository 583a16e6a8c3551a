"""How the program ends when neither the game nor its input is at fault. Status 1 is kept for a verdict."""

import errno
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

FAILED = 3
# As a shell reports a program that was ended by SIGINT, or by SIGPIPE.
INTERRUPTED = 130
UNREAD = 141


class _Output(io.TextIOWrapper):
    """Standard output, which ends the program when it cannot be written.

    An OSError would not do: click and rich turn it into status 1, and a game logs its subscriber's and plays on.
    """

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._give_up(error)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> NoReturn:
        # Python flushes what is left once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
        # Windows reports a pipe with no reader as EINVAL.
        if isinstance(error, ConnectionError) or error.errno == errno.EINVAL:
            sys.exit(UNREAD)
        _fail(f"cannot write the output: {error.strerror}")


class _Remarks(io.TextIOWrapper):
    """Standard error. A remark that cannot be written must not change a verdict, or stop a server."""

    def write(self, text: str) -> int:
        with suppress(OSError):
            super().write(text)
        return len(text)

    def flush(self) -> None:
        with suppress(OSError):
            super().flush()


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed before the program began
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for name, kind in (("stdout", _Output), ("stderr", _Remarks)):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            by_line = stream.line_buffering or stream.write_through
            # Redirected output on Windows would otherwise be in a code page that lacks most letters.
            setattr(sys, name, kind(stream.detach(), "utf-8", "backslashreplace", line_buffering=by_line))


@contextmanager
def ending_on_failure() -> Iterator[None]:
    """End with one line for an error that nothing was ready for."""
    try:
        yield
    except Exception as error:
        from afteraction.model.errors import quoted

        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        _fail(f"unexpected {type(error).__name__}: {quoted(error, 200)}; set PYTHONDEVMODE=1 to see where")


def end_interrupted() -> NoReturn:
    """End at once: Python would wait for ever on a pool of workers whose shutdown a second Ctrl-C cut short."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.raise_signal(signal.SIGINT)  # a shell stops its loop only for a program that died of the signal
    os._exit(INTERRUPTED)


def _fail(message: str) -> NoReturn:
    print(f"afteraction: {message}", file=sys.stderr)
    sys.exit(FAILED)
