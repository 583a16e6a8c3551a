"""Windows, simulated: each test switches on what Python or a library does there."""

import errno
import io
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from afteraction import replay
from afteraction.cli.exits import prepare_streams
from tests.cli.output import complaint
from tests.support import ROOT, run


def program(setup, *arguments):
    code = f"{setup}\nfrom afteraction.cli.main import main\nmain()"
    return subprocess.run([sys.executable, "-c", code, *arguments], stdin=subprocess.DEVNULL, capture_output=True)


def test_verbose_works_on_a_console_with_what_is_installed_on_windows():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    needs = map(Requirement, listed)
    installed = [need.name for need in needs if not need.marker or need.marker.evaluate({"sys_platform": "win32"})]
    setup = f"""
import importlib, sys
if "colorama" not in {installed}:
    sys.modules["colorama"] = None
import structlog.dev
real, sys.platform = sys.platform, "win32"
importlib.reload(structlog.dev)
sys.platform = real
from afteraction.cli import exits
exits._Remarks.isatty = lambda _: True"""
    done = program(setup, "-v", "demo")
    assert (done.returncode, b"dice-rolled" in done.stderr) == (0, True)


@pytest.mark.parametrize("seed", ["*", "tabl?.toml", "~"])
def test_an_argument_is_taken_as_typed(seed):
    setup = "import click.core, os, types\nclick.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'})"
    assert program(setup, "demo", "--seed", seed, "--log", "new.jsonl").returncode == 0
    assert replay("new.jsonl").started.dice.seed == seed


def test_a_pipe_with_no_reader_is_known_by_the_error_that_windows_gives(monkeypatch):
    class Unread(io.FileIO):
        def write(self, _):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Unread("out", "w")))
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    prepare_streams()
    with pytest.raises(SystemExit) as ending:
        print("a line", flush=True)
    assert (ending.value.code, sys.stderr.getvalue()) == (141, "")


def redirected(text):
    """What > writes in Windows PowerShell."""
    return ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le")


@pytest.mark.parametrize(
    "line",
    [
        "play overrun.toml",
        "audit overrun.toml",
        "play table.toml --moves moves.txt",
        "play overrun.jsonl",
        "audit overrun.jsonl",
        "watch overrun.jsonl",
    ],
)
def test_a_file_in_utf16_is_refused_by_that_name_and_left_alone(line):
    Path("moves.txt").write_text("auto\n")
    file = Path(line.split()[-1])
    data = redirected(file.read_text(encoding="utf-8"))
    file.write_bytes(data)
    assert f"{file}: it is UTF-16" in complaint(*line.split())
    assert file.read_bytes() == data


def test_standard_input_in_utf16_is_refused_by_that_name():
    assert "UTF-16" in run("play", "table.toml", "--moves", "-", stdin=redirected("auto\n")).stderr
    answers = run("pipe", "table.toml", stdin=redirected('"auto"\n"auto"\n')).stdout.splitlines()[1:]
    assert len(answers) >= 2
    assert all("UTF-16" in json.loads(answer)["error"]["message"] for answer in answers)
