"""Bytecode for a browser to keep, as compiling takes over half of its start.

The build cannot make it, as bytecode belongs to one version of Python.
"""

import sys
from collections.abc import Iterator
from importlib.util import cache_from_source
from io import BytesIO
from pathlib import Path
from py_compile import PycInvalidationMode
from py_compile import compile as compile_file
from tempfile import TemporaryDirectory
from zipfile import ZipFile


def with_bytecode(archive: bytes, place: str) -> Iterator[bytes | None]:
    """Yields None after each module, so that a move need not wait, and at last the archive with their bytecode added.

    `place` is the archive itself, if Python imports from that, or else the folder that it was unpacked into.
    """
    loaded = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    zipped = Path(place).is_file()
    grown = BytesIO(archive)
    with ZipFile(BytesIO(archive)) as sources, ZipFile(grown, "a") as added:
        for name in sources.namelist():
            path = str(Path(place, name))
            # A rule set is loaded only when a game needs it.
            if name.endswith(".py") and (path in loaded or name.startswith("afteraction/")):
                added.writestr(f"{name}c" if zipped else cache_from_source(name), _compiled(sources.read(name), path))
                yield None
    yield grown.getvalue()


def _compiled(source: bytes, path: str) -> bytes:
    """It never goes stale: it lies in one archive with its source."""
    with TemporaryDirectory() as folder:
        given, made = Path(folder, "given"), Path(folder, "made")
        given.write_bytes(source)
        compile_file(str(given), str(made), path, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)
        return made.read_bytes()
