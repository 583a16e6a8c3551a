"""Escape codes in users' text are shown, and never reach the terminal."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from afteraction.cli.main import cli
from tests.cli.output import TWO_HITS, parsed, told
from tests.support import rifles, table

CODE = "\x1b]0;x\x07\x1b[2J\x9b\u202e"


@pytest.fixture(autouse=True)
def hostile(folder):
    data = table([rifles("r1"), rifles("r2", 2.2)], [rifles("g1", 0, 3.5), rifles("g2", 2.2, 3.5)])
    for platoon in data["platoons"]:
        platoon["side"] += CODE
    moves = f"{TWO_HITS}note {CODE}\n! ({CODE}) allocate g1 g1 # {CODE}\n"
    data |= {"title": CODE, "meta": {CODE: CODE}, "record": {"moves": moves}}
    Path("odd.json").write_text(json.dumps(data), encoding="utf-8")
    Path("moves.txt").write_text(f"done # {CODE}", encoding="utf-8")
    told("play", "odd.json", "--seed", CODE, "--log", "odd.jsonl")


@pytest.mark.parametrize(
    "arguments",
    [
        "play odd.json --auto -v",
        "play odd.json --moves moves.txt",
        f"play {CODE}.toml",
        "replay odd.jsonl",
        "replay odd.jsonl -v",
        "replay odd.jsonl --why 16",
        "replay odd.jsonl --branches",
        "replay odd.jsonl --record",
        "replay odd.jsonl --scenario",
        f"replay odd.jsonl --team {CODE}",
        "audit odd.jsonl",
        "audit .",
        "fork odd.jsonl new.jsonl",
        "diff odd.jsonl uneven.jsonl",
        f"ask allocate r1={CODE}",
        f"ask motivation {CODE}=confident --hits 1",
        f"rules {CODE}",
    ],
    ids=lambda arguments: arguments.replace(CODE, "CODE"),
)
def test_no_command_passes_on_an_escape_code(arguments):
    # Without `color`, click would strip some codes itself and hide a leak.
    shown = CliRunner().invoke(cli, arguments.split(" "), color=True, catch_exceptions=False).output
    assert [code for code in ("\x1b]", "\x07", "\x1b[2J", "\x9b", "\u202e") if code in shown] == []
    assert "\\x07" in shown or "\\u0007" in shown


def test_exported_text_and_json_read_back_as_the_user_wrote_them():
    Path("again.toml").write_text(told("replay", "odd.jsonl", "--record"), encoding="utf-8")
    verdict = parsed("audit", "again.toml")
    assert (verdict["meta"], verdict["rulings"][0]["reason"]) == ({CODE: CODE}, CODE)
