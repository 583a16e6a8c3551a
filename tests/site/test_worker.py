"""The shell that runs in a browser's worker, here with the part of the browser played by the test."""

import json
from base64 import b64encode

import pytest

from afteraction import Game, Seeded, load_scenario
from afteraction.site.worker import Worker
from tests.support import DEMO, REPLAYS


class Tab:
    def __init__(self, lines):
        self.lines = lines
        self.worker = Worker()

    def call(self, name, argument, language="en"):
        news = self.lines[self.worker.next_seq("kept") :]
        answer, added = self.worker.answer(name, json.dumps(argument), language, news)
        self.lines += added.splitlines(keepends=True)
        return json.loads(answer)

    def play(self, move):
        return self.call("play", {"move": move, "expect": len(self.lines) - 1, "key": "any"})


@pytest.fixture
def tab():
    tab = Tab([])
    tab.call("create", {"scenario": DEMO.read_text(encoding="utf-8").partition("[record]")[0], "seed": "club"})
    return tab


def test_two_tabs_in_turn_write_the_log_that_the_library_does(tab):
    other = Tab(tab.lines)
    game = Game.start(load_scenario(DEMO), dice=Seeded("club"))
    while game.pending:
        game.play("auto")
        tab, other = other, tab
        assert tab.play("auto")["seq"] == game.history.seq
    assert b"".join(tab.lines) == game.log_bytes()


def test_a_move_that_could_not_be_stored_has_not_happened(tab):
    kept = len(tab.lines)
    tab.play("auto")
    del tab.lines[kept:]
    tab.worker.forget()
    assert tab.call("picture", {})["state"]["seq"] == kept - 1


def test_a_refusal_adds_nothing_and_is_in_the_pages_language(tab):
    kept = list(tab.lines)
    assert tab.call("play", {"move": "auto", "expect": 0})["error"]["code"] == "stale"
    assert "неизвестн" in tab.call("reach", "nobody", "ru")["error"]["message"].lower()
    assert tab.call("picture", {"after": "x"})["error"]["code"] == "bad-input"
    assert tab.lines == kept


def test_a_log_is_adopted_whole_unless_it_is_damaged():
    log = (REPLAYS / "house.jsonl").read_bytes()
    tab = Tab([])
    assert tab.call("adopt", b64encode(log.replace(b'"face":4', b'"face":5')).decode())["error"]["code"] == "damaged"
    tab.call("adopt", b64encode(log).decode())
    assert b"".join(tab.lines) == log


def test_sealed_dice_are_refused_as_nothing_here_can_keep_a_secret():
    tab = Tab([])
    assert "server" in tab.call("create", {"scenario": DEMO.read_text("utf-8"), "dice": "sealed"})["error"]["message"]
    assert tab.lines == []
