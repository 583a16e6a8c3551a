"""Names, passengers, bunkers, flame and arcs in a picture."""

import pytest

from afteraction.drawing.frames import storyboard
from tests.drawing.test_picture import box, drawn, styled, words
from tests.support import DEPTH, assault, gun, platoon, rifles, tank, team, truck

FULL = {"rules": "v3-full", "options": {"tank_terror": False}}


def rider(name, vehicle, /, **more):
    return {"id": name, "kind": "infantry", "carried_by": vehicle, **more}


def seq_of(game, kind):
    return next(one.seq for one in game.history.moments(0) if type(one.event).__name__ == kind)


def test_a_name_stands_in_for_the_id_as_text_and_is_whole_in_the_tip():
    name = "Sergeant <b>Miller</b> and his men"
    tree = drawn(assault([rifles("a1") | {"name": name}], [rifles("d1", 0, 3) | {"name": "Егеря"}]).history)
    assert words(tree, "name") == ["Sergeant <b>…men", "Егеря"]
    assert styled(tree, "team")[0].find("{*}title").text.startswith(f"{name} (a1): Red")


def test_teams_that_share_a_long_name_are_told_apart():
    name = {"name": "Panzergrenadier rifle team"}
    tree = drawn(assault([rifles("a1") | name, rifles("a2", 3) | name], [rifles("d1", 0, 3)]).history)
    assert words(tree, "name") == ["Panzergrena…(a1)", "Panzergrena…(a2)", "d1"]


def test_the_key_lists_the_platoons_that_have_names():
    reserve = platoon("res", "Blue", [rifles("r1", 6, 3)]) | {"name": "HQ"}
    tree = drawn(assault([rifles("a1")], [rifles("d1", 0, 3)], [reserve]).history)
    assert words(tree, "caption")[:2] == ["Red", "Blue: HQ"]


def test_passengers_are_a_badge_on_their_vehicle_until_they_get_out():
    game = assault([rifles("a1")], [truck("t1", 0, 3), rider("p1", "t1", name="Scouts"), rider("p2", "t1")], **FULL)
    tree = drawn(game.history)
    assert (words(tree, "name"), words(tree, "passenger")) == (["a1", "t1"], ["▲Scouts +1"])
    game.play("! place p1 4,3")
    tree = drawn(game.history)
    assert (words(tree, "name"), words(tree, "passenger")) == (["a1", "t1", "Scouts"], ["▲p2"])


def test_a_passenger_that_is_lost_with_its_vehicle_leaves_nothing():
    game = assault([rifles("a1")], [truck("t1", 0, 3), rider("p1", "t1")], **FULL)
    game.play("auto\nroll 6\nallocate t1")
    frames = storyboard(game.history).frames
    assert not game.state.team("p1").living and not styled(drawn(game.history), "passenger")
    assert not [key for frame in frames for key in frame.changes if key.endswith("/p1")]


@pytest.mark.parametrize(
    ("slit", "centre"), [("front", (0, -16)), ("rear", (0, 16)), ("left", (-25, 0)), ("right", (25, 0))]
)
def test_a_slit_is_drawn_on_its_own_side(slit, centre):
    tree = drawn(assault([rifles("a1")], [team("b1", "pillbox", 0, 3, slits=[slit])], **FULL).history)
    ((x, y, width, height),) = map(box, styled(tree, "slit"))
    assert (x + width / 2, y + height / 2) == pytest.approx(centre)
    assert len(styled(tree, "bunker")) == 1


def test_a_flamed_tank_says_so_beside_its_status():
    tree = drawn(assault([rifles("a1")], [tank("t1", 0, 3, flamed=True, status="bogged")], **FULL).history)
    assert words(tree, "pill") == ["BOGGED", "FLAMED"]


def test_slow_ground_has_a_style():
    marsh = {"kind": "slow", "points": [[2, 0], [4, 0], [4, 2]]}
    tree = drawn(assault([rifles("a1")], [rifles("d1", 0, 3)], terrain=[marsh], **FULL).history)
    assert styled(tree, "slow") and ".slow {" in tree.find("{*}style").text


@pytest.mark.parametrize(("facing", "event"), [(0, "FireOpened"), (180, "FireDeclared")])
def test_an_arc_is_drawn_only_at_the_event_that_rests_on_it(facing, event):
    game = assault([rifles("a1")], [gun("g1", 0, 3.5, facing=facing)], **FULL)
    game.play("auto\nfire" if facing else "auto")
    (arc,) = styled(drawn(game.history, seq_of(game, event)), "arc")
    assert arc.get("transform") == f"translate(0.0 -88.9) rotate({facing})"
    assert not styled(drawn(game.history, 0), "arc")


def test_a_house_rule_is_worded_beside_the_dice_whose_score_it_set():
    specials = {"gurkha": {"text": "Kukris hit on {2+}.", "hit_score": 2}}
    game = assault([rifles("a1", special=["gurkha"])], [rifles("d1", 0, DEPTH)], specials=specials, **FULL)
    game.play("done\nroll 2")
    board = storyboard(game.history)
    assert [frame.specials for frame in board.frames if frame.dice] == [board.house_rules] == [["special.gurkha"]]
    assert board.rules["special.gurkha"] == ("gurkha (house rule)", "Kukris hit on {2+}.")
