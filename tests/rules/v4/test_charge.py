"""Charge into Contact, contact itself, and Cross tests."""

import pytest

from tests.rules.full.tables import asked, dice, ending
from tests.rules.rulings import TOUCH, TOUCH_TANK, area, at, cited, rollers, status, wall
from tests.rules.v4.tables import duel, fourth
from tests.support import gun, platoon, rifles, tank, truck

NEVER_CHARGE = [gun("a1"), rifles("a1", heavy_weapon=True), rifles("a1", independent=True), truck("a1")]
WOOD = area("difficult", -20, 4, 20, 20)


@pytest.mark.parametrize("team", [*NEVER_CHARGE, tank("a1", status="bailed"), rifles("a1", dashed=True)])
def test_some_teams_may_not_charge(team):
    game = fourth([team, rifles("a2", 40)], [rifles("d1", 0, 9)])
    assert cited(game, "charge a1 d1") == ["v4.charge.who"]


@pytest.mark.parametrize("team", NEVER_CHARGE)
def test_a_team_that_never_charges_fights_if_it_is_in_contact(team):
    game = fourth([team | {"base": "medium"}], [rifles("d1", 0, TOUCH)], "done")
    assert rollers(game) == ["a1"]


@pytest.mark.parametrize("team", [rifles("a1"), tank("a1"), truck("a1", armour=[1, 1, 0])])
def test_infantry_and_armour_charge_with_no_test_for_tank_terror(team):
    game = fourth([team], [rifles("d1", 0, 9), tank("d2", 6, 9)], "charge a1 d1; done")
    assert (asked(game), rollers(game)) == ("hit", ["a1"])


def test_a_team_that_dashed_is_assaulting_only_after_the_first_round():
    game = fourth([rifles("a1"), rifles("a2", 5.5, dashed=True)], [rifles("d1", 2.5, TOUCH)], "done")
    assert rollers(game) == ["a1"]
    game.play("roll 1\nroll 6\ncounterattack\ndone\nroll 1\nroll 6\ncounterattack\ndone")
    assert rollers(game) == ["a1", "a2"]


def test_of_a_platoon_that_began_pinned_down_only_the_armour_assaults():
    assert ending(duel("done", att={"pinned": True})) == ("v4.charge.move", None)
    game = fourth([rifles("a1"), tank("a2", 9)], [rifles("d1", 0, TOUCH), rifles("d2", 9, 8)], att={"pinned": True})
    game.play("auto")
    assert rollers(game) == ["a2"]


def test_teams_charge_in_any_order_at_any_enemy_and_may_stay_behind():
    attackers = [rifles("a1"), rifles("a2", 5.5, -3), rifles("a3", 11)]
    game = fourth(attackers, [rifles("d1", 2.5, 6), rifles("d2", 11, 6)], "charge a2 d1; charge a1 d1; done")
    assert rollers(game) == ["a1", "a2"]


@pytest.mark.parametrize(
    "move", ["charge a1 d1 to 0,3", "charge a1 d1 stay", "charge a1 d1 to 0,4.8 via 3,2", "charge a1 d1 to 0,6", "done"]
)
def test_a_charge_is_made_and_goes_into_contact_by_the_shortest_way(move):
    assert set(cited(fourth([rifles("a1")], [rifles("d1", 0, 8)]), move)) == {"v4.charge.move"}


def test_a_team_that_cannot_arrive_does_not_move():
    game = fourth([rifles("a1"), rifles("a2", 30, -10)], [rifles("d1", 0, TOUCH), rifles("d2", 30, 5)])
    assert cited(game, "charge a2 d2 to 30,-1") == cited(game, "charge a2 d2") == ["v4.charge.move"]


def test_with_nobody_in_reach_the_charge_is_still_asked_for_and_ends_the_assault():
    game = fourth([rifles("a1")], [rifles("d1", 0, 15.2)])
    assert asked(game) == "charge"
    game.play("auto")
    assert (ending(game), at(game, "a1")) == (("v4.charge.move", None), (0, 0))


def test_only_contact_with_a_working_enemy_keeps_a_team_from_moving():
    defenders = [tank("d1", 0, TOUCH_TANK), rifles("d2", 9)]
    assert cited(fourth([rifles("a1")], defenders), "charge a1 d2") == ["v4.charge.move"]
    defenders[0]["status"] = "bailed"
    assert at(fourth([rifles("a1")], defenders, "charge a1 d2"), "a1") == (4, 0)


def test_nobody_is_held_and_no_marker_is_charged():
    game = fourth([rifles("a1")], [rifles("d1", 0, 6, status="destroyed"), rifles("d2", 0, 40)])
    assert cited(game, "hold a1") == ["sequence"]
    assert cited(game, "charge a1 d1") == ["v4.charge.who"]


def test_a_team_that_shot_may_contact_any_enemy_after_the_opening_charge():
    far = platoon("far", "Blue", [rifles("f1", 0, 60)])
    game = fourth([rifles("a1", shot_at="far"), rifles("a2", 9)], [rifles("d1", 5, 6)], others=[far])
    assert cited(game, "charge a1 d1") == ["v4.charge.shot-at"]
    game.play("auto\nroll 1\nroll 6\ncounterattack\ndone\nroll 1\nroll 6\ncounterattack\ncharge a1 d1\ndone")
    assert rollers(game) == ["a1", "a2"]


def test_a_second_rank_rolls_and_a_third_does_not():
    column = [rifles("a1"), rifles("a2", 0, -TOUCH), rifles("a3", 0, -2 * TOUCH)]
    assert rollers(fourth(column, [rifles("d1", 0, TOUCH)], "done")) == ["a1", "a2"]


@pytest.mark.parametrize(
    "column", [[rifles("a1"), tank("a2", 0, -TOUCH_TANK)], [tank("a1", 0, -1.4), rifles("a2", 0, -6)]]
)
def test_only_infantry_behind_infantry_is_a_second_rank(column):
    assert rollers(fourth(column, [rifles("d1", 0, TOUCH)], "done")) == ["a1"]


def test_a_second_rank_is_of_the_same_platoon():
    behind = platoon("behind", "Blue", [rifles("b1", 0, 2 * TOUCH)])
    assert rollers(duel("done; roll 1; roll 6; counterattack; done", others=[behind])) == ["d1"]


def test_a_team_a_centimetre_away_does_not_roll():
    game = fourth([rifles("a1"), rifles("a2", 6, TOUCH)], [rifles("d1", 0, TOUCH)], "done")
    assert rollers(game) == ["a1"]
    assert cited(game, "roll a1=6 a2=6") == ["v4.hit"]


@pytest.mark.parametrize("move", ["charge a2 d1", "auto"])
def test_with_no_room_at_the_enemy_a_charge_finds_the_second_rank(move):
    game = fourth([rifles("a1"), rifles("a2", 0, -12)], [rifles("d1", 0, TOUCH)], move)
    assert at(game, "a2") == (0, -TOUCH)
    assert "v4.contact" in {getattr(moment.event, "rule", None) for moment in game.history.moments()}


def test_by_default_the_nearest_goes_first_and_the_next_takes_an_uncontacted_enemy():
    game = fourth([rifles("a1", 5.5, -1), rifles("a2")], [rifles("d1", 2, 6), rifles("d2", 12, 8)])
    assert (game.pending.default.team, game.pending.default.enemy) == ("a2", "d1")
    game.submit(game.pending.default)
    assert (game.pending.default.team, game.pending.default.enemy) == ("a1", "d2")


def test_nobody_joins_the_assault_later():
    defenders = [rifles("d1", 0, TOUCH), rifles("d2", 0, 24), rifles("d3", 0, 13)]
    game = fourth([rifles("a1")], defenders, "done; roll 6; auto; roll 6; counterattack")
    assert cited(game, "charge d2 a1")[0] == "v4.defend.who"


def test_contact_holds_across_a_wall():
    game = fourth([rifles("a1")], [rifles("d1", 0, 8)], "auto", terrain=[wall(5.5)])
    assert (rollers(game), at(game, "a1")) == (["a1"], (0, 3.9))


def into_the_wood(moves, **more):
    tanks = [tank("a1", **more), tank("a2", 9)]
    return fourth(tanks, [rifles("d1", 0, 10), rifles("d2", 9, 10)], moves, terrain=[WOOD])


@pytest.mark.parametrize(("given", "needs"), [({}, 3), ({"cross": "5+"}, 5)])
def test_a_vehicle_that_passes_its_cross_completes_its_move(given, needs):
    game = into_the_wood("charge a1 d1", **given)
    assert (asked(game), dice(game)) == ("cross", [("a1", needs)])
    assert cited(game, "roll 6 6") == ["v4.cross"]
    game.play(f"roll {needs}\ndone")
    assert (at(game, "a1"), rollers(game)) == ((0, 5.4), ["a1"])


def test_a_vehicle_that_fails_its_cross_stops_at_that_ground_unharmed_and_has_moved():
    game = into_the_wood("charge a1 d1; roll 2")
    assert (status(game, "a1"), game.state.team("a1").base.y) == ("active", pytest.approx(10_000, abs=600))
    assert cited(game, "charge a1 d1") == ["v4.charge.move"]
    game.play("charge a2 d2\nroll 1\ndone")
    assert ending(game) == ("v4.charge.move", None)


@pytest.mark.parametrize("moves", ["charge a1 d1; charge a2 d2; roll 1 6", "roll a1=1 a2=6"])
def test_the_cross_dice_of_several_vehicles_may_be_rolled_together(moves):
    assert rollers(into_the_wood(f"{moves}; done")) == ["a2"]


def test_infantry_takes_no_cross_test_nor_does_a_vehicle_that_stands_still():
    game = fourth([rifles("a1"), tank("a2", 9, 5.4)], [rifles("d1", 0, 10), rifles("d2", 9, 10)], terrain=[WOOD])
    game.play("auto")
    assert (asked(game), rollers(game)) == ("hit", ["a1", "a2"])


def test_a_vehicle_that_fails_to_cross_as_it_breaks_off_stays_and_is_caught():
    moves = "done; roll 1; break-off; move d1 to 0,25; roll 1; done"
    game = fourth([rifles("a1")], [tank("d1", 0, TOUCH_TANK)], moves, terrain=[WOOD])
    assert (status(game, "d1"), at(game, "d1")) == ("wrecked", (0, TOUCH_TANK))
