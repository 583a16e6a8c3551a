from pathlib import Path

import pytest

from afteraction import load_scenario, replay
from tests.cli.output import complaint, parsed, told
from tests.support import REPLAYS, run

COCKED = REPLAYS / "disputes" / "cocked-die.jsonl"
STATE = ("phase", "round", "assaulting", "winner", "pending", "phases", "teams", "platoons")


def test_replay_tells_what_play_told():
    account = told("replay", "overrun.jsonl")
    assert account == told("play", "overrun.toml")
    assert "t1 2 + Side 5 against 9, save failed" in account and "t2 charges 7.5 cm" in account


def test_replay_tells_of_a_breach_without_judging_it():
    assert "Breach, left standing" in told("replay", "uneven.jsonl")


def test_to_stops_after_any_event_even_in_the_middle_of_a_batch():
    account = told("replay", "uneven.jsonl", "--to", 16)
    assert "g1 takes the hit" in account and "Destroyed" not in account
    assert "Round 1, Allocate Hits: under way." in account
    before, after = (parsed("replay", "uneven.jsonl", "--to", seq) for seq in (19, 20))
    assert (before["teams"]["g1"]["status"], after["teams"]["g1"]["status"]) == ("active", "removed")
    assert before["phases"][-1] == before["phase"] == "MarkDestroyed"


def test_team_leaves_out_the_moves_and_dice_of_others():
    account = told("replay", "overrun.jsonl", "--team", "t1")
    assert "t1 charges" in account and "t1 is Destroyed" in account
    assert "t3 charges" not in account and "t3 6" not in account
    assert 54 in parsed("replay", "overrun.jsonl", "--team", "t1")["seqs"]


def test_why_gives_the_move_the_numbers_and_the_rule():
    answer = told("replay", "uneven.jsonl", "--why", 16)
    assert "allocate r1>g1 r2>g1" in answer and 'g2 (0.23", infantry, working)' in answer
    assert "Rule allocate.even (rulebook)." in answer
    data = parsed("replay", "uneven.jsonl", "--why", 16)
    assert (data["event"]["type"], data["lines"]) == ("hits-allocated", answer.splitlines())


def test_branches_marks_the_current_line():
    undone, current = told("replay", COCKED, "--branches").splitlines()
    assert "after seq 10" in undone and current.startswith("* ")
    assert [one["current"] for one in parsed("replay", COCKED, "--branches")["branches"]] == [False, True]


@pytest.mark.parametrize("log", sorted(REPLAYS.rglob("*.jsonl")), ids=lambda path: path.stem)
def test_the_record_of_a_log_plays_to_the_same_state(log):
    Path("record.toml").write_text(told("replay", log, "--record"), encoding="utf-8")
    original, again = parsed("replay", log), parsed("play", "record.toml", "--log", "again.jsonl")
    assert [again[key] for key in STATE] == [original[key] for key in STATE]
    assert replay("again.jsonl").state.teams == replay(log).state.teams


def test_a_record_of_drawn_dice_needs_no_seed_and_may_be_json():
    played = parsed("demo", "--log", "demo.jsonl")
    Path("record.json").write_text(told("replay", "demo.jsonl", "--record", "--json"), encoding="utf-8")
    assert parsed("play", "record.json")["teams"] == played["teams"]


@pytest.mark.parametrize("to", [[], ["--to", 54]], ids=["end", "middle"])
def test_scenario_carries_places_losses_and_pinning_to_the_next_assault(to):
    Path("next.toml").write_text(told("replay", "overrun.jsonl", "--scenario", *to), encoding="utf-8")
    history, carried = replay("overrun.jsonl"), load_scenario("next.toml")
    state = history.state_at(to[1]) if to else history.state
    assert (carried.teams, carried.record) == (state.teams, "")
    assert parsed("play", "next.toml")["platoons"]["guns"]["pinned"] == (not to)


def test_a_changed_byte_fails_with_its_seq():
    Path("bad.jsonl").write_bytes(Path("uneven.jsonl").read_bytes().replace(b'"face":5', b'"face":6', 1))
    assert complaint("replay", "bad.jsonl", status=1).startswith("bad.jsonl: seq 11: ")
    assert parsed("replay", "bad.jsonl", status=1)["seq"] == 11


def test_a_cut_log_is_told_up_to_its_last_whole_batch_and_left_as_it_is():
    cut = Path("overrun.jsonl").read_bytes()[:-40]
    Path("cut.jsonl").write_bytes(cut)
    result = run("replay", "cut.jsonl")
    assert (result.exit_code, Path("cut.jsonl").read_bytes()) == (0, cut)
    assert "unfinished batch" in result.stderr and "Soviet to consolidate" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("table.toml", "not a log"),
        ("uneven.jsonl --to 999", "there is no seq 999"),
        ("uneven.jsonl --why 999", "there is no seq 999"),
        ("uneven.jsonl --to -1", "--to"),
        ("uneven.jsonl --team gg1", "did you mean 'g1'?"),
        ("uneven.jsonl --record --to 16", "use 14"),
        ("uneven.jsonl --record --scenario", "only one of"),
    ],
)
def test_what_cannot_be_answered_gets_one_message(arguments, cause):
    assert cause in complaint("replay", *arguments.split())
