"""The prompt, through a real terminal."""

import os
import re
import select
import subprocess
import sys

import pytest

from afteraction import replay
from tests.cli.output import told

pty = pytest.importorskip("pty", reason="Windows has no pty", exc_type=ImportError)


class Terminal:
    def __init__(self, *arguments):
        self.keys, screen = pty.openpty()
        command = [sys.executable, "-m", "afteraction", "play", *arguments]
        environment = {**os.environ, "TERM": "dumb", "COLUMNS": "120"}
        self.process = subprocess.Popen(command, stdin=screen, stdout=screen, stderr=screen, env=environment)
        os.close(screen)

    def read(self):
        """Up to the next prompt, or the end."""
        shown = b""
        while not re.search(rb"\n\w*> $", shown):
            assert select.select([self.keys], [], [], 60)[0], shown
            try:
                more = os.read(self.keys, 65536)
            except OSError:
                break
            if not more:
                break
            shown += more
        return re.sub(r"\x1b\[[\d;]*m|\r", "", shown.decode())

    def type(self, keys):
        os.write(self.keys, keys.encode())
        return self.read()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.keys)


def test_a_game_at_the_prompt_survives_typos_and_refusals():
    with Terminal("table.toml", "--log", "game.jsonl") as terminal:
        opening = terminal.read()
        assert re.search(r'US +rifles +r1 +infantry +working +0,0 0° +g1 2.24"', opening)
        assert "US to charge." in opening and "1  charge r1 g1  (default)" in opening
        for keys, answer in [
            ("chrage r1 g1", "did you mean 'charge'?"),
            ("99", "There is no choice 99."),
            ("help", "hold TEAM"),
            ("table", "Nearest enemy"),
            ("choices", "hold r2"),
            ("1", 'r1 charges 2.24" into contact with g1.'),
            ("undo", "Undo: back to seq 4"),
            ("auto", "US to roll 2 dice to hit: r1 4+, r2 4+."),
            ("choices", "roll N hits"),
            ("5", "Type `roll 5`"),
            ("roll 5 4", "German> "),
            ("allocate g1 g1", "Rule allocate.even (rulebook)"),
            ("allocate g1 g2", "US wins the assault."),
            ("done", "An empty line leaves."),
            ("", "Receipt: "),
        ]:
            assert answer in terminal.type(f"{keys}\n"), keys
        assert terminal.process.wait(60) == 0
    assert replay("game.jsonl").state.winner == "US"


@pytest.mark.parametrize("keys", ["quit\n", "\x04"], ids=["quit", "end of input"])
def test_leaving_in_mid_assault_keeps_the_log_and_gives_its_receipt(keys):
    with Terminal("uneven.jsonl") as terminal:
        terminal.read()
        terminal.type("auto\n")
        closing = terminal.type(keys)
        assert terminal.process.wait(60) == 0
    history = replay("uneven.jsonl")
    assert history.state.phase == "RollToHit" and history.head in closing


def test_help_lists_only_the_moves_of_the_rule_set():
    told("new", "--rules", "v4", "mine.toml")
    terminal = Terminal("mine.toml")
    terminal.read()
    os.write(terminal.keys, b"help\n")
    shown = str(terminal.read())
    os.write(terminal.keys, b"quit\n")
    terminal.process.wait(60)
    os.close(terminal.keys)
    assert "fire [TEAM" in shown and "undo [N" in shown
    assert "hold TEAM" not in shown and "sacrifice" not in shown
