"""A range within a quarter of an inch of its limit is pointed out, whichever way it fell."""

import pytest

from afteraction import audit
from tests.support import DEPTH, assault, rifles

NEAR_AND_FAR = [(-0.3, []), (-0.25, [True]), (0, [True]), (0.01, [False]), (0.25, [False]), (0.3, [])]
AT_THE_DICE = {"phase": "RollToHit"}


def calls(game, stake):
    return [call for call in audit(game.log_bytes()).close_calls if call.stake == stake]


def supported(gap, **more):
    """a1 touches d1, and a2 is `gap` from it on the far side."""
    return assault(
        [rifles("a1"), rifles("a2", 0, 2 * DEPTH + gap)], [rifles("d1", 0, DEPTH)], start=AT_THE_DICE, **more
    )


def backed(gap):
    """a1 touches d1, and d2 is `gap` from a1 on the far side."""
    return assault([rifles("a1")], [rifles("d1", 0, DEPTH), rifles("d2", 0, -DEPTH - gap)], start=AT_THE_DICE)


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_who_rolls(over, within):
    assert [call.within for call in calls(supported(2 + over), "rolls")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_who_can_be_hit(over, within):
    game = backed(2 + over)
    game.play("roll 6")
    assert [call.within for call in calls(game, "can-be-hit")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_who_has_won(over, within):
    game = backed(4 + over)
    game.play("roll 6\nallocate d1")
    if game.pending.kind == "take":
        game.play("done")
    assert [call.within for call in calls(game, "wins")] == within


def test_a_call_gives_its_teams_numbers_and_rule():
    (call,) = calls(supported(2.1), "rolls")
    assert (call.team, call.other, call.distance, call.limit, call.rule) == ("a2", "d1", 53_340, 50_800, "hit.who")


def test_a_larger_tolerance_widens_the_margin():
    assert [call.team for call in calls(supported(2.35, options={"tolerance": 10}), "rolls")] == ["a2"]


def test_a_range_that_decided_nothing_is_no_close_call():
    game = backed(2.1)
    game.play("roll 1")
    assert calls(game, "can-be-hit") == []


def test_a_call_that_was_undone_is_left_out():
    game = backed(2.1)
    game.play("roll 6\n! undo")
    assert calls(game, "can-be-hit") == []
