import subprocess
import sys
from importlib import import_module
from io import BytesIO
from zipfile import ZipFile

import pytest

from afteraction.site.bytecode import with_bytecode


def packed(files):
    archive = BytesIO()
    with ZipFile(archive, "w") as writing:
        for name, content in files.items():
            writing.writestr(name, content)
    return archive.getvalue()


def install(archive, place):
    if place.suffix == ".zip":
        place.write_bytes(archive)
    else:
        ZipFile(BytesIO(archive)).extractall(place)


@pytest.mark.parametrize("name", ["library.zip", "packages"])
def test_a_later_start_runs_the_bytecode_of_what_was_loaded(tmp_path, monkeypatch, name):
    place = tmp_path / name
    archive = packed({"was_loaded.py": "FROM = 'bytecode'", "never_loaded.py": "FROM = 'bytecode'"})
    install(archive, place)
    monkeypatch.syspath_prepend(place)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    import_module("was_loaded")
    try:
        *pauses, grown = with_bytecode(archive, str(place))
    finally:
        del sys.modules["was_loaded"]
    assert pauses == [None]

    with ZipFile(BytesIO(grown)) as read:
        files = {one: "FROM = 'source'" if one.endswith(".py") else read.read(one) for one in read.namelist()}
    install(packed(files), place)
    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); import was_loaded as a, never_loaded as b; print(a.FROM, b.FROM)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, place], text=True).split() == ["bytecode", "source"]
