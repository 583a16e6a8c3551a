"""A scenario that is written out reads back the same."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from afteraction import Game, InputError, Seeded, load_scenario, parse_scenario
from afteraction.scenario.export import as_it_stands, scenario_data, scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.support import DEMO, assault, finish, gun, rifles, table, tank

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


@pytest.mark.parametrize("seed", range(4))
def test_the_table_as_it_stands_carries_places_losses_and_pinning(seed):
    state = finish(Game.start(load_scenario(DEMO), dice=Seeded(seed))).state
    following = parse_scenario(scenario_text(as_it_stands(state)))
    assert following.teams == state.teams
    assert {platoon.id for platoon in following.platoons if platoon.pinned} == set(state.pinned)


def test_a_slight_overlap_that_a_ruling_left_still_loads():
    game = assault([rifles("a1"), rifles("a2", 3)], [rifles("d1", 0, 3)])
    game.play("! place a2 1.8,0 # as it stands")
    assert parse_scenario(scenario_text(as_it_stands(game.state))).teams == game.state.teams


def test_a_deep_overlap_that_a_ruling_left_is_blamed_on_the_teams():
    game = assault([rifles("a1"), rifles("a2", 3)], [rifles("d1", 0, 3)])
    game.play("! place a2 0,0 # on an upper floor")
    with pytest.raises(InputError, match="teams a1 and a2: their bases overlap"):
        parse_scenario(scenario_text(as_it_stands(game.state)))
