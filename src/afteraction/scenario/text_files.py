"""Users' text files, as text."""

import os
import unicodedata
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import BinaryIO

from afteraction.log.file import StrPath
from afteraction.model import limits
from afteraction.model.complaints import reworded
from afteraction.model.errors import InputError
from afteraction.model.language import say


def read_text(source: StrPath | BinaryIO) -> str:
    try:
        with Path(source).open("rb") if isinstance(source, str | os.PathLike) else source as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(say("cannot read it: {cause}", cause=reworded(error.strerror))) from None
    return as_text(data)


def as_text(data: bytes) -> str:
    if len(data) > limits.FILE_BYTES:
        raise InputError(say("it is larger than {limit:,} bytes, the limit", limit=limits.FILE_BYTES))
    refuse_utf16(data)
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(say("line {line}: this is not UTF-8 text; save the file as UTF-8", line=line)) from None
    if "\0" in text:
        raise InputError(say("this is not UTF-8 text; save the file as UTF-8"))
    return text


def refuse_utf16(data: bytes) -> None:
    """A line after the first has no byte order mark, but one half of its first character is zero."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or data[:2].count(0) == 1:
        raise InputError(say("it is UTF-16 text, such as > writes in Windows PowerShell; save the file as UTF-8"))


def normal(text: str) -> str:
    """One spelling for letters that keyboards compose differently, such as й."""
    return unicodedata.normalize("NFC", text)
