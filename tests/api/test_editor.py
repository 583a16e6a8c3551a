"""What the editor is told of a draft with a bad value, and of a line to lay a platoon along."""

import pytest

from afteraction.api.editor import Draft, preview
from afteraction.api.platoon_line import Line
from afteraction.model.errors import InputError
from tests.support import rifles, table

HEDGE = {"kind": "wall", "points": [[0, 2], [3, 2]]}


def skirmish(**first):
    return table([rifles("a1") | first, rifles("a2", 3)], [rifles("d1", 0, 3)], terrain=[HEDGE])


def laid(data, start, end):
    """The preview of the table with the attackers along a line, and their places."""
    places = preview(Draft(data, line=Line("att", start, end))).laid
    for team, place in zip(data["platoons"][0]["teams"], places, strict=True):
        team |= {"at": list(place.at), "facing": place.facing}
    return preview(Draft(data)), places


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (skirmish(facing=9999), "facing"),
        (skirmish(at=[5000, 0]), "team a1, at"),
        (skirmish(weapons=[{"name": "gun", "anti_tank": 3, "firepower": 9}]), "weapon"),
        (skirmish() | {"options": {"tolerance": 50}}, "tolerance"),
        (skirmish() | {"start": {"round": 2}}, "assaulting"),
    ],
)
def test_a_draft_with_a_bad_value_is_drawn_whole_and_the_value_is_named(data, named):
    shown = preview(Draft(data, team="a2"))
    assert named in shown.fault
    assert shown.pieces.keys() == preview(Draft(skirmish(), team="a2")).pieces.keys()


def test_a_platoon_with_no_side_is_still_drawn():
    data = skirmish()
    del data["platoons"][1]["side"]
    shown = preview(Draft(data))
    assert "side" in shown.fault and "team/d1" in shown.pieces


@pytest.mark.parametrize(("y", "facing"), [(-2, 0), (8, 180)])
@pytest.mark.parametrize("xs", [(0, 6), (6, 0)])
def test_a_line_faces_the_enemy_whichever_way_it_is_drawn(xs, y, facing):
    _, places = laid(skirmish(), (xs[0], y), (xs[1], y))
    assert [(place.at, place.facing) for place in places] == [((x, y), facing) for x in xs]


@pytest.mark.parametrize("end", [(0.1, 0), (4, 1), (6.03, 0), (-5, -7)])
def test_teams_that_a_line_has_no_room_for_stand_behind_it_and_none_overlap(end):
    data = table([rifles(f"a{number}", 3 * number) for number in range(10)], [rifles("d1", 0, 30)])
    shown, places = laid(data, (0, 0), end)
    assert shown.fault is None
    assert places[-1].at[1] < max(0, end[1])


def test_a_line_of_no_length_is_refused():
    with pytest.raises(InputError, match="two ends"):
        laid(skirmish(), (1, 1), (1, 1))
