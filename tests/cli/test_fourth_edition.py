"""The commands under v4."""

from pathlib import Path

import pytest

from afteraction.game.game import Game
from afteraction.text.phrases import standing
from tests.cli.output import complaint, parsed, told
from tests.fourth import scenario


@pytest.fixture
def played():
    told("new", "--rules", "v4", "mine.toml")
    head, record = Path("mine.toml").read_text(encoding="utf-8").split("[record]")
    Path("mine.toml").write_text(f"{head}[record]{record.replace('# ', '')}", encoding="utf-8")
    return parsed("play", "mine.toml", "--auto", "--seed", "3", "--log", "mine.jsonl")


def test_the_template_and_its_sample_moves_play(played):
    assert played["phase"] == "Ended"
    assert "CLEAN" in told("audit", "mine.jsonl")


def test_the_table_that_is_left_loads_again(played):
    Path("next.toml").write_text(told("replay", "mine.jsonl", "--scenario", "--to", "3"), encoding="utf-8")
    assert "under the rules v4" in told("play", "next.toml", "--auto", "--seed", "3")


def test_the_usual_template_serves_the_other_rule_sets():
    told("new", "--rules", "v3-full", "mine.toml")
    assert "under the rules v3-full" in told("play", "mine.toml")
    assert "unknown rule set" in complaint("new", "--rules", "v5", "other.toml")
    assert not Path("other.toml").exists()


def test_one_rule_sets_rules_are_listed_and_none_claims_the_book():
    listed = parsed("rules", "--rules", "v4")
    assert "v4.over" in listed and "win.check" not in listed
    assert "book" not in {rule["basis"] for rule in listed.values()}
    assert set(parsed("rules", "--rules", "v4", "charge")) == {"v4.charge.who", "v4.charge.move", "v4.charge.shot-at"}
    assert list(parsed("rules", "urrah")) == ["v4.special.urrah"]


def test_the_die_to_counterattack_is_not_called_motivation():
    sides = ("odds", "--attacker", "2 Rifle", "--defender", "3 Rifle", "--runs", "2", "--rules")
    assert "a Counterattack test is rolled" in told(*sides, "v4")
    assert "a Motivation test is rolled" in told(*sides, "v3-core")
    game = Game.start(scenario([{"profile": "rifle"}], [{"profile": "rifle"}]))
    while game.pending.purpose != "motivation":
        game.play("roll 1" if game.pending.purpose == "hit" else "done" if game.pending.kind == "fire" else "auto")
    assert "D to roll 1 die to Counterattack" in standing(game.state)
