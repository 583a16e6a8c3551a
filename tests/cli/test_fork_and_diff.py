from pathlib import Path

import pytest

from afteraction import replay
from tests.cli.output import complaint, parsed, told


def test_a_fork_names_its_parent_and_leaves_it_alone():
    before = Path("uneven.jsonl").read_bytes()
    assert "German to place the hits" in told("fork", "uneven.jsonl", "--at", 14, "new.jsonl")
    assert parsed("replay", "uneven.jsonl", "--to", 14)["head"] in told("replay", "new.jsonl")
    assert parsed("audit", "new.jsonl")["clean"] is True
    assert Path("uneven.jsonl").read_bytes() == before


def test_a_fork_takes_a_seed_of_its_own_but_never_its_parents():
    told("demo", "--seed", "old", "--log", "demo.jsonl")
    assert "parent's seed" in complaint("fork", "demo.jsonl", "new.jsonl", "--seed", "old")
    told("fork", "demo.jsonl", "new.jsonl", "--seed", "new")
    told("fork", "demo.jsonl", "plain.jsonl")
    assert [replay(name).started.dice.seed for name in ("new.jsonl", "plain.jsonl")] == ["new", None]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("new.jsonl --at 16", "use 14 for the table before that move"),
        ("new.jsonl --at 999", "there is no seq 999"),
        ("overrun.jsonl", "never overwritten"),
    ],
)
def test_a_fork_that_cannot_be_made_gets_one_message_and_no_file(arguments, cause):
    assert cause in complaint("fork", "uneven.jsonl", *arguments.split())
    assert not Path("new.jsonl").exists()


def test_diff_shows_where_two_logs_part_and_who_ends_differently():
    told("fork", "uneven.jsonl", "--at", 14, "new.jsonl")
    assert "It goes no further." in told("diff", "uneven.jsonl", "new.jsonl")
    told("play", "new.jsonl", "--moves", "-", stdin="allocate g1 g2")
    account = told("diff", "uneven.jsonl", "new.jsonl")
    assert "They part after seq 14 of A and seq 14 of B." in account and "g2: A working (2.2,3.5); B removed" in account
    data = parsed("diff", "uneven.jsonl", "new.jsonl")
    assert (data["same"], data["teams"], data["a"]["winner"], data["b"]["winner"]) == (False, ["g2"], None, "US")
    assert data["b"]["moves"] == ["allocate r1>g1 r2>g2"]


def test_diff_tells_the_same_play_from_another_table():
    told("fork", "overrun.jsonl", "copy.jsonl")
    assert "the same line of play" in told("diff", "overrun.jsonl", "copy.jsonl")
    assert parsed("diff", "overrun.jsonl", "copy.jsonl")["same"] is True
    assert "different tables" in told("diff", "overrun.jsonl", "uneven.jsonl")
    assert complaint("diff", "overrun.jsonl", "missing.jsonl").startswith("missing.jsonl: ")
