"""A range within a quarter of an inch of its limit is pointed out, whichever way it fell."""

import pytest

from afteraction import audit
from tests.support import DEPTH, WIDTH, assault, platoon, rifles, tank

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


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_who_is_caught_breaking_off(over, within):
    game = assault([rifles("a1")], [rifles("d1", 0, DEPTH)], start=AT_THE_DICE)
    game.play(f"roll 1\nbreak-off\nmove d1 to 0,{DEPTH + 4 + over}\ndone")
    assert [call.within for call in calls(game, "caught")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_where_a_team_may_consolidate(over, within):
    game = backed(5)
    game.play(f"roll 6\nallocate d1\n! move a1 to 0,{over - 3}")
    assert [call.within for call in calls(game, "consolidates")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_who_may_take_a_place(over, within):
    wall = {"kind": "wall", "points": [[-9, 0.63], [9, 0.63]]}
    attackers = [rifles("a1"), rifles("a2", WIDTH + 2 + over, 0)]
    game = assault(attackers, [rifles("d1", 0, DEPTH)], terrain=[wall], start=AT_THE_DICE)
    game.play("roll" + " 6" * len(game.pending.dice) + "\nauto")
    game.play("take a2 d1\ndone" if over <= 0 else "done")
    assert [call.within for call in calls(game, "takes-position")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_whether_a_breakthrough_is_possible(over, within):
    fresh = platoon("two", "Blue", [rifles("t1", 0, -DEPTH - 6 - over)])
    game = full(rifles("a1"), rifles("d1", 0, DEPTH), others=[fresh], options={"breakthrough_range": 6})
    game.play("roll 6\nallocate d1")
    assert [call.within for call in calls(game, "breakthrough")] == within


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
@pytest.mark.parametrize("special", ["kendo", "improvised-tank-assault"])
def test_whether_a_tank_is_near_enough_to_matter_to_a_special_rule(special, over, within):
    behind = tank("t1", 0, -(DEPTH + 60 / 25.4) / 2 - 2 - over)
    game = full(rifles("a1", special=[special]), rifles("d1", 0, DEPTH), behind)
    game.play("roll 1")
    assert [(call.rule, call.within) for call in calls(game, "special-rule")] == [
        (f"special.{special}", one) for one in within
    ]


@pytest.mark.parametrize(("over", "within"), NEAR_AND_FAR)
def test_whether_a_team_is_in_command_distance_of_its_komissar(over, within):
    game = full(tank("a1"), rifles("k", 0, 3, special=["komissar"]), rifles("d2", 0, 3 + DEPTH + 4 + over))
    game.play("roll 1\nroll 1")
    assert [call.within for call in calls(game, "special-rule")] == within


def full(attacker, *defenders, **more):
    return assault([attacker], list(defenders), rules="v3-full", start=AT_THE_DICE, **more)
