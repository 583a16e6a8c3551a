from pathlib import Path

import pytest

from afteraction import Game, replay
from tests.cli.output import TWO_HITS, complaint, parsed, told
from tests.support import run


def test_without_a_terminal_play_stops_at_the_open_decision():
    assert "Round 1, Charge into Contact: US to charge." in told("play", "table.toml")


def test_json_holds_the_promised_keys():
    state = parsed("play", "table.toml", "--moves", "-", stdin="auto\nroll 5 1\nallocate g1")
    assert (state["phase"], state["round"], state["assaulting"], state["winner"]) == ("Motivation", 1, "US", None)
    assert state["pending"] == {"kind": "roll", "side": "German", "dice": 1, "purpose": "motivation"}
    assert " ".join(state["phases"]) == "ChargeIntoContact RollToHit Allocate Saves MarkDestroyed CheckWin Motivation"
    assert state["teams"]["r1"] == {"status": "active", "at": [0, 2.2402], "facing": 0}
    assert state["teams"]["g1"]["status"] == "removed"
    assert state["platoons"]["rifles"]["pinned"] is False
    assert (state["breaches"], state["rulings"], len(state["head"])) == ([], [], 64)


def test_a_breach_stops_play_and_names_the_line_the_rule_and_a_legal_move():
    account = told("play", "table.toml", "--moves", "-", "--auto", stdin=TWO_HITS + "allocate g1 g1\nroll", status=1)
    assert "standard input: line 5: allocate g1 g1" in account
    assert "Rule allocate.even (rulebook). Legal instead: allocate r1>g1 r2>g2" in account
    assert "Destroyed" not in account


def test_after_a_breach_json_and_the_log_hold_the_state_before_it():
    state = parsed("play", "uneven.toml", "--log", "game.jsonl", status=1)
    assert (state["phase"], state["head"]) == ("Allocate", replay("game.jsonl").head)
    assert [(breach["rule"], breach["basis"]) for breach in state["breaches"]] == [("allocate.even", "book")]


def test_a_ruling_is_no_breach():
    state = parsed("play", "table.toml", "--moves", "-", stdin=TWO_HITS + "! (umpire) allocate g1 g1 # agreed")
    assert state["breaches"] == []
    assert [(one["rule"], one["by"], one["reason"]) for one in state["rulings"]] == [
        ("allocate.even", "umpire", "agreed")
    ]


def test_the_same_seed_gives_the_same_bytes_even_if_the_game_is_resumed():
    told("play", "table.toml", "--seed", "x", "--auto", "--log", "whole.jsonl")
    told("play", "table.toml", "--seed", "x", "--moves", "-", "--log", "parts.jsonl", stdin="auto\nauto")
    assert parsed("play", "parts.jsonl", "--auto")["pending"] is None
    assert Path("whole.jsonl").read_bytes() == Path("parts.jsonl").read_bytes()


def test_files_as_people_save_them_play_as_clean_ones_do():
    untidy = Path("table.toml").read_text(encoding="utf-8").replace('"veteran"', '"Veteran"').replace("\n", "\r\n")
    Path("untidy.toml").write_bytes(untidy.encode("utf-8-sig"))
    Path("moves.txt").write_bytes(TWO_HITS.replace(" ", "  ").replace("\n", " \r\n\r\n").encode("utf-8-sig"))
    clean = parsed("play", "table.toml", "--moves", "-", stdin=TWO_HITS)
    assert parsed("play", "untidy.toml", "--moves", "moves.txt") == clean


def test_a_log_is_never_overwritten():
    before = Path("overrun.jsonl").read_bytes()
    assert "never overwritten" in complaint("play", "table.toml", "--log", "overrun.jsonl")
    assert Path("overrun.jsonl").read_bytes() == before


def test_a_second_writer_is_refused_but_a_reader_is_not():
    with Game.open("uneven.jsonl"):
        assert "another program" in complaint("play", "uneven.jsonl")
        assert parsed("replay", "uneven.jsonl")["round"] == 2


def test_resuming_a_cut_log_says_what_was_dropped_and_where_it_is_kept():
    Path("cut.jsonl").write_bytes(Path("overrun.jsonl").read_bytes()[:-40])
    result = run("play", "cut.jsonl", "--auto")
    assert "unfinished batch" in result.stderr and "cut.jsonl.torn-1" in result.stderr
    assert Path("cut.jsonl").read_bytes() == Path("overrun.jsonl").read_bytes()


def test_sealed_dice_stay_secret_until_revealed_and_are_then_checked():
    result = run("play", "table.toml", "--sealed", "--auto", "--log", "game.jsonl", "-v")
    secret = Path("game.jsonl.secret").read_text(encoding="utf-8").strip()
    assert "still sealed" in result.stdout
    assert secret not in result.output + Path("game.jsonl").read_text(encoding="utf-8")
    assert "cannot be checked yet" in told("audit", "game.jsonl")
    assert secret in told("play", "game.jsonl", "--moves", "-", stdin="reveal")
    dice = parsed("audit", "game.jsonl")["dice"]
    assert dice["recomputed"] == dice["drawn"] > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.toml", "missing.toml: cannot read it"),
        ("missing.jsonl", "missing.jsonl: cannot open it"),
        (".", "cannot read it"),
        ("table.toml --moves missing.txt", "missing.txt: cannot read it"),
        ("table.toml --log no/game.jsonl", "cannot open it"),
        ("table.toml --sealed", "needs --log"),
        ("table.toml --sealed --seed 1 --log game.jsonl", "takes no --seed"),
        ("uneven.jsonl --log game.jsonl", "resumed in place"),
        ("uneven.jsonl --seed 1", "keeps them"),
    ],
)
def test_arguments_that_cannot_be_used_get_one_message(arguments, cause):
    assert cause in complaint("play", *arguments.split())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("skill", "skil", "did you mean 'skill'?"),
        ('id = "r2"', 'id = "r1"', "duplicate id"),
        ("[2.2, 0]", "[0.5, 0]", "tolerance"),
        ("[2.2, 0]", "[nan, 0]", "team r2, at"),
        ('side = "German"', 'side = "US"', "two sides"),
        ('"in"', "“in”", "straight quotes"),
    ],
)
@pytest.mark.parametrize("command", ["play", "audit"])
def test_a_scenario_that_cannot_be_used_gets_one_message_and_no_log(command, old, new, cause):
    Path("bad.toml").write_text(Path("table.toml").read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    message = complaint(command, "bad.toml", "--log", "game.jsonl")
    assert message.startswith("bad.toml: ") and cause in message
    assert not Path("game.jsonl").exists()


@pytest.mark.parametrize(
    ("move", "cause"),
    [("chrage r1 g1", "did you mean 'charge'?"), ("charge r1 gg1", "did you mean 'g1'?"), ("roll 7 1", "1 to 6")],
)
def test_a_typo_on_the_last_line_is_found_before_any_move_is_played(move, cause):
    before = Path("uneven.jsonl").read_bytes()
    message = complaint("play", "uneven.jsonl", "--moves", "-", stdin=f"auto\n{move}")
    assert message.startswith(f"standard input: line 2: {move}: ") and cause in message
    assert Path("uneven.jsonl").read_bytes() == before


@pytest.mark.parametrize("data", [b"", b"\xff\xfe\x00\x01", b"hello", b"{", b"[" * 5000], ids=len)
@pytest.mark.parametrize("name", ["junk.toml", "junk.jsonl"])
def test_junk_gets_a_message_from_every_command_that_reads_a_file(name, data):
    Path(name).write_bytes(data)
    for command in (["play"], ["replay"], ["audit"], ["diff", "overrun.jsonl"], ["fork"]):
        result = run(*command, name, *["new.jsonl"] * (command == ["fork"]))
        assert result.exit_code in (1, 2)
        assert result.stderr.startswith(f"{name}: ") or "DAMAGED" in result.stdout


def test_with_json_unusable_input_is_an_object_too():
    assert "cannot read it" in parsed("play", "missing.toml", status=2)["error"]
