"""The limit on a log's size, which every store holds its readers and writers to alike."""

from afteraction.model import limits
from afteraction.model.errors import InputError, StoreError
from afteraction.model.language import say


def check_readable(size: int) -> None:
    if size > limits.LOG_BYTES:
        raise InputError(say("the log is larger than {limit:,} bytes, the limit", limit=limits.LOG_BYTES))


def check_room(size: int, name: str | None = None) -> None:
    """`size` is what the log would grow to."""
    if size > limits.LOG_BYTES:
        cause = say("the log would pass {limit:,} bytes, the limit", limit=limits.LOG_BYTES)
        raise StoreError(f"{name}: {cause}" if name else cause)
