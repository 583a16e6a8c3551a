"""Whatever is typed, it is played or refused in words, and never ends in a traceback."""

import json
import tomllib
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from afteraction import Game, InputError, Refused, Seeded, audit, notation, parse_scenario
from afteraction import commands as c
from afteraction.scenario.moves import USAGE, parse_move
from tests.log.fuzzing import mutations, splices
from tests.scenario.samples import CLEAN

fuzz = settings(derandomize=True, deadline=None, max_examples=300)

FULL = f"""{CLEAN}
[[terrain]]
kind = "building"
points = [[-2, 3], [1.5, 3], [1.5, 6], [-2, 6]]
[options]
tolerance = 5
slack = 1
defending_range = 8
[start]
round = 2
phase = "RollToHit"
assaulting = ["rifles"]
held = ["r2"]
[meta]
day = "Friday"
""".replace("[0, 0]", "[0, 2]")
DATA = tomllib.loads(FULL)
PHASES = [{"phase": phase} for phase in ("ChargeIntoContact", "Allocate", "CheckWin", "Motivation")]
SCENARIO = parse_scenario(CLEAN)


def plays_or_is_refused(text):
    try:
        game = Game.start(parse_scenario(text), dice=Seeded(1))
    except InputError as error:
        return not set(str(error)) & set("\n\r\x1b")
    for _ in range(6):
        if game.pending:
            game.submit(c.Auto())
    return audit(game.log_bytes()).clean


@fuzz
@given(splices(FULL, st.text("[]{}\"'=,.#\n\\-0e ", max_size=3) | st.text(max_size=2)))
def test_spoilt_text(text):
    assert plays_or_is_refused(text)


@fuzz
@given(mutations(DATA, [DATA, PHASES]))
def test_spoilt_values(data):
    assert plays_or_is_refused(json.dumps(data))


WORDS = (
    "r1 r2 g1 t1 r1 g1 guns US to via facing stay 0 1 6 4 0,2 3,3 1e400 ² ٣ , = > # @1 ( ) r1=6 r1>g1 hit Saves bailed"
)
word = st.sampled_from(WORDS.split()) | st.text(max_size=2)
line = st.builds(
    lambda mark, verb, words: " ".join([mark, verb, *words]),
    st.sampled_from(["", "", "!", "! (x)"]),
    st.sampled_from([*USAGE, "auto", "roll", ""]),
    st.lists(word, max_size=4),
)


@fuzz
@given(st.lists(line, min_size=4, max_size=12))
def test_any_lines_leave_a_log_that_passes_its_audit(lines):
    game = Game.start(SCENARIO, dice=Seeded(1))
    for text in lines:
        with suppress(InputError, Refused):
            game.play(text)
    assert audit(game.log_bytes()).fault is None
    for batch in game.history.batches:
        assert all(parse_move(notation(command, "in"), SCENARIO) for command in batch.commands)
