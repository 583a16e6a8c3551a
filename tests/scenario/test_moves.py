"""The notation, read and written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from afteraction import InputError, notation, parse_scenario
from afteraction import commands as c
from afteraction.model import limits
from afteraction.scenario.moves import parse_move, parse_moves
from tests.scenario.samples import CLEAN, MOVES, edited
from tests.support import run

SCENARIO = parse_scenario(CLEAN)
INCH = 25_400


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("  Charge\tr1\u00a0 g1  # go", c.Charge("r1", "g1")),
        ("charge r1 g1 stay", c.Charge("r1", "g1", ())),
        ("charge r1 g1 to (1, 2) facing -90°", c.Charge("r1", "g1", ((INCH, 2 * INCH),), 270_000)),
        ("move r1 to −1,0 via 1,1 2,2", c.Move("r1", ((INCH, INCH), (2 * INCH, 2 * INCH), (-INCH, 0)))),
        ("roll", c.Roll()),
        ("roll: 5, 2", c.Roll((c.Die(5), c.Die(2)))),
        ("roll r1 = 5 r2=Miss", c.Roll((c.Die(5, "r1"), c.Die("miss", "r2")))),
        ("allocate r1 > g1, t1", c.Allocate((c.Target("g1", "r1"), c.Target("t1")))),
        ("Anti tank g1", c.AntiTank(("g1",))),
        ("counter-attack guns", c.Counterattack(("guns",))),
        ("break off", c.BreakOff()),
        ("done#at last", c.Done()),
        ("undo 2", c.Undo(2)),
        ("undo to roll-to-hit", c.Undo(to="RollToHit")),
        ("note @3 die #2 was cocked", c.Note("die #2 was cocked", 3)),
        ("phrase waffen ss\tfair dice", c.Phrase("Waffen SS", "fair dice")),
        ("!hold r1#agreed", c.Ruling(c.Hold("r1"), "agreed")),
        ("! (Анна) set t1 destroyed # seen", c.Ruling(c.SetStatus("t1", "wrecked"), "seen", "Анна")),
        ("! place r1 at 0,1", c.Ruling(c.Place("r1", (0, INCH)))),
        ("  # only a comment", None),
    ],
)
def test_a_line_reads_as_it_was_meant(line, command):
    assert parse_move(line, SCENARIO) == command


def test_a_phrase_goes_to_the_side_that_was_spelt():
    scenario = parse_scenario(edited('"Waffen SS"', '"us"'))
    assert [parse_move(f"phrase {side} x", scenario).side for side in ("us", "US")] == ["us", "US"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chrage r1 g1", "did you mean 'charge'"),
        ("charge r1 G1", "did you mean 'g1'"),
        ("counterattack gnus", "did you mean 'guns'"),
        ("roll 7", "a die shows 1 to 6, not '7'"),
        ("roll 52", "a die shows 1 to 6, not '52'"),
        ("roll mis", "did you mean 'miss'"),
        ("roll =5", "names no team"),
        ("charge r1", "the enemy is missing"),
        ("charge r1 g1 t1", "'t1' is out of place"),
        ("charge r1 g1 facing 90", "`to X,Y` is missing"),
        ("move r1 to 1,5,2,5", "a point for decimals"),
        ("move r1 to nan,0", "expected a number"),
        ("move r1 to 5000,0", "100 m"),
        ("move r1 to 1,1 via" + " 1,1" * limits.ROUTE_POINTS, "at most 64 points"),
        ("allocate r1>", "lacks a team"),
        ("undo -1", "a whole number"),
        ("undo 0", "steps: expected at least 1"),
        ("note " + "x" * (limits.TEXT + 1), "text: expected at most 2,000 characters"),
        ("note", "the text is missing"),
        ("phrase", "the side is missing"),
        ("! # why not", "expected `! MOVE # reason`"),
        ("! set r1 bailed", "only a vehicle"),
        pytest.param("roll" + " 1" * limits.MOVE_CHARACTERS, "at most 20,000 characters", id="long"),
    ],
)
def test_an_unusable_line_is_named_with_its_cause(line, cause):
    with pytest.raises(InputError) as error:
        parse_moves(f"# first\n\n{line}\n", SCENARIO)
    assert str(error.value).startswith(f"line 3: {line[:20]}")
    assert cause in str(error.value)


@pytest.mark.parametrize("end", ["\r\n", "\r", "  \n\n\t"])
def test_a_moves_file_plays_the_same_however_it_was_saved(tmp_path, end):
    (tmp_path / "s.toml").write_bytes(CLEAN.encode())
    (tmp_path / "m.txt").write_bytes(MOVES.replace("\n", end).encode("utf-8-sig"))
    clean = run("play", tmp_path / "s.toml", "--json", "--moves", "-", stdin=MOVES)
    messy = run("play", tmp_path / "s.toml", "--json", "--moves", tmp_path / "m.txt")
    assert (messy.exit_code, messy.stdout) == (0, clean.stdout)


def test_a_typo_in_a_moves_file_names_that_file_and_writes_no_log(tmp_path):
    (tmp_path / "s.toml").write_bytes(CLEAN.encode())
    (tmp_path / "m.txt").write_text(MOVES + "roll 7\n")
    result = run("play", tmp_path / "s.toml", "--moves", tmp_path / "m.txt", "--log", tmp_path / "l.jsonl")
    assert (result.exit_code, result.stderr) == (
        2,
        f"{tmp_path / 'm.txt'}: line 5: roll 7: a die shows 1 to 6, not '7'\n",
    )
    assert not (tmp_path / "l.jsonl").exists()


def some(items, least=0):
    return st.lists(items, min_size=least, max_size=3).map(tuple)


team = st.sampled_from(list(SCENARIO.index))
point = st.tuples(*[st.integers(-limits.COORDINATE, limits.COORDINATE)] * 2)
facing = st.none() | st.integers(0, 359_999)
seq = st.integers(0, 10**9)
words = some(st.text("aЖ1#@!=,(", min_size=1, max_size=4), 1).map(" ".join)
face = st.integers(1, 6) | st.sampled_from(["hit", "miss", "pass", "fail", "saved", "bailed", "destroyed"])
moves = st.one_of(
    st.sampled_from([c.Done(), c.Auto(), c.BreakOff(), c.Redo(), c.Reveal(), c.Undo(to="Saves")]),
    st.builds(c.Charge, team, team, st.sampled_from([None, ()])),
    st.builds(c.Charge, team, team, some(point, 1), facing),
    st.builds(c.Move, team, some(point, 1), facing),
    st.builds(c.Place, team, point, facing),
    st.builds(c.Hold, team),
    st.builds(c.Take, team, team),
    st.builds(c.Roll, some(st.builds(c.Die, face, st.none() | team))),
    st.builds(c.Allocate, some(st.builds(c.Target, team, st.none() | team), 1)),
    st.builds(c.AntiTank, some(team, 1)),
    st.builds(c.Counterattack, some(st.sampled_from(["rifles", "guns"]))),
    st.builds(c.SetStatus, st.just("t1"), st.sampled_from(["active", "bogged", "bailed", "wrecked", "removed"])),
    st.builds(c.Undo, st.integers(1, 99)),
    st.builds(c.Undo, to=seq),
    st.builds(c.Switch, seq),
)
commands = st.one_of(
    moves,
    st.builds(c.Ruling, moves, st.just("") | words, words),
    st.builds(c.Note, words, seq),
    st.builds(c.Phrase, st.sampled_from(SCENARIO.sides), words),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(commands, st.sampled_from(["in", "cm"]))
def test_a_command_reads_back_from_its_notation_to_the_micrometre(command, units):
    assert parse_move(notation(command, units), replace(SCENARIO, units=units)) == command
