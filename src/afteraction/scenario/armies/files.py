"""From an army file's bytes, zipped or not, to its XML, if it is for this game."""

import zlib
from codecs import BOM_UTF8
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import Struct

from afteraction.log.file import StrPath
from afteraction.model import limits
from afteraction.model.complaints import reworded
from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say
from afteraction.model.limits import Text

GAME_ID = "976a-b687-1fdb-07ef"
_ROOTS = ("gameSystem", "catalogue", "roster")
_ENCRYPTED = 0x1


class ArmyFile(Struct, forbid_unknown_fields=True):
    """`name` is only for messages, and is never opened. In JSON, `data` is the file's bytes in base 64."""

    name: Text
    data: bytes


def load_files(paths: Sequence[StrPath]) -> list[ArmyFile]:
    files = []
    room = limits.ARMY_BYTES
    for path in paths:
        try:
            with Path(path).open("rb") as file:
                data = file.read(room + 1)
        except (OSError, ValueError) as error:
            cause = reworded(getattr(error, "strerror", None) or error)
            raise InputError(say("cannot read it: {cause}", cause=cause)).in_file(path) from None
        room -= len(data)
        if room < 0:
            raise _too_large().in_file(path)
        files.append(ArmyFile(str(path), data))
    return files


def roots_of(files: Sequence[ArmyFile]) -> list[Element]:
    """The limits are on all the files together."""
    roots = []
    room = limits.ARMY_BYTES
    tags = 0
    for file in files:
        try:
            text = _unzipped(file.data, room) if file.data.startswith(b"PK") else file.data
            room -= len(text)
            if room < 0:
                raise _too_large()
            tags += text.count(b"<")
            if tags > limits.ARMY_TAGS:
                raise InputError(say("army files may hold at most {most:,} XML tags in all", most=limits.ARMY_TAGS))
            root = _parsed(text)
            _check_game(root)
        except InputError as error:
            raise error.in_file(file.name) from None
        roots.append(root)
    return roots


def tag_of(element: Element) -> str:
    """Without its namespace, which differs for each kind of file."""
    return element.tag.rpartition("}")[2]


def _too_large() -> InputError:
    return InputError(say("army files may hold at most {most:,} bytes in all, once unzipped", most=limits.ARMY_BYTES))


def _unzipped(data: bytes, room: int) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            member = _only_member(archive)
            if member.file_size > room:
                raise _too_large()
            # zipfile bounds what it inflates only for these two methods.
            if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise InputError(say("the zip has a password or an unusual compression; unzip it first"))
            with archive.open(member) as file:
                return file.read(member.file_size + 1)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise InputError(say("the zip is damaged or cut short; save or download it again")) from None


def _only_member(archive: ZipFile) -> ZipInfo:
    members = [one for one in archive.infolist() if not one.filename.endswith("/")]
    members = [one for one in members if not one.filename.startswith("__MACOSX/")]
    if len(members) != 1:
        raise InputError(say("a zipped army file holds one file, and this zip holds {count}", count=len(members)))
    return members[0]


def _parsed(text: bytes) -> Element:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    start = text.removeprefix(BOM_UTF8).lstrip()[:100]
    if not start:
        raise InputError(say("the file is empty"))
    if start.startswith(b"{"):
        raise InputError(say("it looks like JSON; export the list as a .ros or .rosz file"))
    if b"<" not in start[:4] or start.lower().startswith((b"<!doctype html", b"<html")):
        raise _not_an_army_file()
    try:
        root: Element = fromstring(text, forbid_dtd=True)
    except DefusedXmlException:
        raise InputError(say("it declares a DTD or entities, which army files never do")) from None
    except (ParseError, LookupError, ValueError) as error:
        cause = quoted(reworded(error), 100)[1:-1]
        raise InputError(say("its XML is damaged or cut short: {cause}", cause=cause)) from None
    return root


def _not_an_army_file() -> InputError:
    return InputError(say("it is not an army file; expected a .ros, .cat or .gst file, or one of those zipped"))


def _check_game(root: Element) -> None:
    tag = tag_of(root)
    if tag not in _ROOTS:
        raise _not_an_army_file()
    if root.get("id" if tag == "gameSystem" else "gameSystemId") == GAME_ID:
        return
    if game := root.get("name" if tag == "gameSystem" else "gameSystemName"):
        raise InputError(say("it is for {game}, and only Flames of War v4 is read", game=quoted(game, 100)))
    name = quoted(root.get("name", ""), 100)
    raise InputError(say("{name} is for another game, and only Flames of War v4 is read", name=name))
