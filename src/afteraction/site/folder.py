"""Write a site into a folder, in place of an earlier one, leaving whatever else is there."""

import re
import shutil
from pathlib import Path

from afteraction.log.disk import write_over
from afteraction.model.errors import InputError
from afteraction.site.contents import INDEX, MARK, Files

_VERSIONED = re.compile(r"app-[0-9a-f]{12}|pyodide-\d+\.\d+\.\d+")


def check_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError("it is a file, and a site needs a folder")
    if (folder / INDEX).exists() and not _holds_a_site(folder):
        raise InputError(f"it holds another site's {INDEX}, which is left as it is; name a folder inside it")


def _holds_a_site(folder: Path) -> bool:
    return (folder / INDEX).is_file() and MARK in (folder / INDEX).read_bytes()


def write_site(folder: Path, site: Files) -> None:
    """The index is written last, so a folder that is being served holds one whole version at every moment."""
    earlier = []
    if _holds_a_site(folder):
        earlier = [entry for entry in folder.iterdir() if _VERSIONED.fullmatch(entry.name)]
    for path, data in site.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        write_over(folder / path, data)
    in_use = {path.partition("/")[0] for path in site}
    for entry in earlier:
        if entry.name not in in_use:
            shutil.rmtree(entry)
