"""A scenario that is written out reads back the same."""

import json

from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from afteraction import parse_scenario
from afteraction.scenario.export import scenario_data, scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.support import gun, rifles, table, tank

text = st.text(st.sampled_from("\"'\\\n\r\t\x1b\x00\x7f\u2028e#.Ж ") | st.characters(codec="utf-8"), max_size=12)
nudge = st.floats(-1, 1)
facing = st.floats(-360, 360)


@st.composite
def tables(draw):
    return table(
        [rifles("а1", draw(nudge), draw(nudge), facing=draw(facing), base=[draw(st.floats(5, 60)), 25], shot_at="def")],
        [
            tank("d1", 15, draw(nudge), status=draw(st.sampled_from(["active", "bogged", "destroyed", "wrecked"]))),
            gun("d2", 30, 0, facing=draw(facing), mortar=True, base="large", move=draw(st.floats(0, 9))),
        ],
        units=draw(st.sampled_from(["in", "cm"])),
        title=draw(text),
        meta={f"a{draw(text)}z": draw(text)},
        options={"tolerance": draw(st.floats(0, 20)), "slack": draw(st.floats(0, 1)), "hit_reach": "any"},
        terrain=[{"kind": "wall", "points": [[draw(nudge), 9], [5, 9]], "width": draw(st.floats(0, 1))}],
        start={"round": 2, "phase": "RollToHit", "assaulting": ["att"], "held": ["а1"]},
        record={"moves": draw(text)},
    )


def recorded(moves):
    return table([rifles("a1")], [rifles("d1", 0, 3)], record={"moves": moves})


@settings(derandomize=True, deadline=None, max_examples=100)
@given(tables())
@example(recorded('note """ and \\e and \\\n""'))
@example(recorded("\nhold a1\r\ndone\r\x1b"))
def test_toml_and_json_read_back_as_the_same_scenario(data):
    scenario = resolve_scenario(data)
    for written in (scenario_text(scenario), json.dumps(scenario_data(scenario))):
        assert replace(parse_scenario(written), record_line=1) == scenario
