"""The limit on a log's size, which every store holds its readers and writers to alike."""

from afteraction.model import limits
from afteraction.model.errors import InputError, StoreError


def check_readable(size: int) -> None:
    if size > limits.LOG_BYTES:
        raise InputError(f"the log is larger than {limits.LOG_BYTES:,} bytes, the limit")


def check_room(size: int, name: str | None = None) -> None:
    """`size` is what the log would grow to."""
    if size > limits.LOG_BYTES:
        cause = f"the log would pass {limits.LOG_BYTES:,} bytes, the limit"
        raise StoreError(f"{name}: {cause}" if name else cause)
