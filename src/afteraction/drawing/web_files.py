"""The browser's files, as they lie in the installed package."""

from functools import cache
from importlib.resources.abc import Traversable

from afteraction.drawing.svg import WEB

_ONLY_FOR_WORKING_ON_IT = ("__pycache__", ".d.ts", ".po")


def files_in(folder: Traversable) -> dict[str, bytes]:
    """By their paths below it."""
    found: dict[str, bytes] = {}
    for entry in folder.iterdir():
        if entry.name.startswith(".") or entry.name.endswith(_ONLY_FOR_WORKING_ON_IT):
            continue
        if entry.is_dir():
            found |= {f"{entry.name}/{path}": data for path, data in files_in(entry).items()}
        else:
            found[entry.name] = entry.read_bytes()
    return found


@cache
def web_files() -> dict[str, bytes]:
    return files_in(WEB)
