"""Who charges, in what order, and whom."""

import pytest

from afteraction import commands as c
from afteraction.model.events import AssaultEnded, TeamCharged
from tests.rules.rulings import TOUCH, at, cited, events, fight, in_both_units, on_turned_tables, rollers
from tests.support import breach, gun, platoon, rifles, tank, truck


@pytest.mark.parametrize(
    "stays", [gun("a2", 8), gun("a2", 8, kind="man-packed"), truck("a2", 8), tank("a2", 8, status="bogged")]
)
def test_guns_transports_and_disabled_vehicles_do_not_charge(stays):
    game = fight([rifles("a1"), stays], [rifles("d1", 0, 8), rifles("d2", 8, 8)])
    assert breach(game, "charge a2 d2").rule == "charge.who"


def test_a_team_already_in_contact_does_not_move():
    game = fight([rifles("a1")], [rifles("d1", 0, TOUCH), rifles("d2", 8, 3)])
    assert breach(game, "charge a1 d2").rule == "charge.who"


def test_a_team_moves_once_a_round():
    game = fight([rifles("a1"), rifles("a2", 0, -20)], [rifles("d1", 0, 8)], "charge a1 d1; charge a2 d1")
    assert breach(game, "charge a2 d1").rule == "charge.who"
    assert breach(game, "hold a2").rule == "charge.who"


def test_a_team_does_not_charge_a_friend():
    assert breach(fight([rifles("a1"), rifles("a2", 8)], [rifles("d1", 0, 8)]), "charge a1 a2").rule == "charge.who"


def test_a_held_team_neither_moves_nor_rolls():
    game = fight([rifles("a1"), rifles("a2", 6)], [rifles("d1", 0, 5)], "hold a2")
    assert breach(game, "charge a2 d1").rule == "charge.who"
    game.play("auto")
    assert rollers(game) == ["a1"]


def test_a_held_team_still_keeps_the_enemy_in_the_fight():
    game = fight([rifles("a1"), rifles("a2", 30)], [rifles("d1", 0, 5), rifles("d2", 30, 8)], "hold a2; roll 6; auto")
    assert (game.state.phase, game.state.winner) == ("Motivation", None)


def test_the_owner_may_not_hold_every_team():
    game = fight([rifles("a1"), rifles("a2", 5)], [rifles("d1", 2, TOUCH)], "hold a1")
    assert breach(game, "hold a2").rule == "charge.launch"


def test_the_owner_may_not_hold_the_only_team_that_can_reach():
    assert breach(fight([rifles("a1"), rifles("a2", 40)], [rifles("d1", 0, 8)]), "hold a1").rule == "charge.launch"


def test_when_nobody_can_reach_nobody_moves_and_the_shortfall_is_given():
    game = fight([rifles("a1")], [rifles("d1", 0, 15)])
    refused = breach(game, "charge a1 d1")
    assert (refused.rule, refused.facts) == ("charge.launch", {"team": "a1", "enemy": "d1", "distance": 18_000})
    game.play("done")
    (ended,) = events(game, AssaultEnded)
    assert (game.pending, ended.winner, ended.shortfall.distance) == (None, None, 18_000)


@on_turned_tables
@in_both_units
@pytest.mark.parametrize(("beyond", "phase"), [(0, "RollToHit"), (0.05, "Ended")])
def test_a_charge_reaches_exactly_four_inches(angle, units, inch, mm, beyond, phase):
    game = fight([rifles("a1")], [rifles("d1", 0, 4 * inch + (32 + beyond) * mm)], "auto", angle=angle, units=units)
    assert game.state.phase == phase


def test_no_option_stretches_a_typed_charge():
    game = fight([rifles("a1"), rifles("a2", 20)], [rifles("d1", 0, 14), rifles("d2", 20, TOUCH)], options={"slack": 3})
    assert cited(game, "charge a1 d1 to 0,10.01") == ["charge.distance"]
    game.play("charge a1 d1 to 0,10")


def test_a_turn_is_measured_by_the_corner_that_goes_farthest():
    game = fight([rifles("a1")], [rifles("d1", 0, 13.1)])
    assert breach(game, "charge a1 d1 to 0,9 facing 90").rule == "charge.distance"
    game = fight([rifles("a1")], [rifles("d1", 0, 8.1)], "charge a1 d1 to 0,4 facing 90")
    assert events(game, TeamCharged)[0].length == pytest.approx(81_500, abs=5)


@on_turned_tables
def test_the_nearest_team_charges_first(angle):
    game = fight([rifles("a1"), rifles("a2", 20, 2)], [rifles("d1", 0, 9), rifles("d2", 20, 9)], angle=angle)
    assert breach(game, "charge a1 d1").rule == "charge.order"
    game.play("charge a2 d2\ncharge a1 d1")


@pytest.mark.parametrize(("lead", "tied"), [(0.625, True), (0.63, False)])
def test_teams_within_slack_of_each_other_are_tied(lead, tied):
    game = fight([rifles("a1"), rifles("a2", 20, lead)], [rifles("d1", 0, 9), rifles("d2", 20, 9)])
    assert (c.Charge("a1", "d1") in game.pending.choices) == tied


def test_a_team_with_no_fresh_enemy_in_reach_waits_for_the_first_wave():
    game = fight([rifles("a1"), rifles("a2", 0, -12)], [rifles("d1", 0, 9)])
    assert breach(game, "charge a2 d1").rule == "charge.order"


def test_a_nearer_team_that_cannot_reach_a_fresh_enemy_does_not_hold_up_the_wave():
    attackers = [rifles("a1"), rifles("a2", -6, 3), rifles("a3", 30)]
    game = fight(attackers, [rifles("d1", 0, TOUCH), rifles("d2", 30, 12)])
    assert game.pending.default == c.Charge("a3", "d2")


def test_teams_do_not_gang_up_while_a_fresh_enemy_is_in_reach():
    game = fight([rifles("a1"), rifles("a2", 6, -1)], [rifles("d1", 0, 7), rifles("d2", 13, 8)], "charge a1 d1")
    assert breach(game, "charge a2 d1").rule == "charge.spread"


@on_turned_tables
def test_a_team_leaves_a_friend_the_only_enemy_that_it_can_reach(angle):
    game = fight([rifles("a1"), rifles("a2", -9, -2)], [rifles("d1", -2, 7), rifles("d2", 9, 8)], angle=angle)
    assert breach(game, "charge a1 d1").rule == "charge.spread"
    game.play("auto")
    assert [event.contacts for event in events(game, TeamCharged)] == [("d2",), ("d1",)]


def test_the_first_wave_neither_stops_short_nor_is_closed_early():
    game = fight([rifles("a1")], [rifles("d1", 0, 9)])
    assert breach(game, "charge a1 d1 to 0,5").rule == "charge.spread"
    assert breach(game, "done").rule == "charge.spread"


@pytest.fixture
def after_the_wave():
    defenders = [rifles("d1", 0, TOUCH), rifles("d2", 20, 18), rifles("d3", 36, 18)]
    return fight([rifles("a1"), rifles("a2", 20)], defenders)


@pytest.mark.parametrize(
    ("move", "place"), [("charge a2 d2", (20, 10)), ("charge a2 d2 to 20,3", (20, 3)), ("done", (20, 0))]
)
def test_a_following_team_goes_four_inches_stops_short_or_stays(after_the_wave, move, place):
    after_the_wave.play(move)
    assert at(after_the_wave, "a2") == place


def test_a_following_team_may_head_for_an_enemy_in_contact(after_the_wave):
    after_the_wave.play("charge a2 d1")
    assert at(after_the_wave, "a2") == (10, 0)


@pytest.mark.parametrize("move", ["charge a2 d3", "charge a2 d2 to 20,-0.1"])
def test_a_following_team_neither_picks_a_farther_free_enemy_nor_backs_away(after_the_wave, move):
    assert breach(after_the_wave, move).rule == "charge.follow"


def test_by_default_a_follower_prefers_an_enemy_that_it_can_reach():
    game = fight([rifles("a1"), rifles("a2", 12, 3)], [rifles("d1", 0, TOUCH), rifles("d2", 12, 18)], "auto")
    assert events(game, TeamCharged)[0].contacts == ("d1",)


def shot_at_another_platoon(gap, *more, **options):
    target = platoon("far", "Blue", [rifles("f1", 5 + gap, 8, **options)])
    return [rifles("a1", shot_at="far"), *more], [rifles("d1", 0, 8)], "", [target]


@on_turned_tables
def test_a_team_that_shot_may_charge_an_enemy_within_eight_inches_of_its_target(angle):
    game = fight(*shot_at_another_platoon(20), angle=angle)
    assert game.pending.default == c.Charge("a1", "d1")
    assert breach(fight(*shot_at_another_platoon(20.01), angle=angle), "charge a1 d1").rule == "charge.shot-at"


def test_the_marker_of_a_target_counts_as_the_target():
    assert fight(*shot_at_another_platoon(20, status="destroyed")).pending.default == c.Charge("a1", "d1")


def test_a_team_that_shot_far_away_is_not_assaulting_and_has_no_die():
    game = fight(*shot_at_another_platoon(40, rifles("a2", 0, 8 + TOUCH)))
    game.play("done")
    assert game.state.assaulting == ("a2",)
    assert rollers(game) == ["a2"]


def test_whom_a_team_shot_at_does_not_bind_it_in_a_later_round():
    game = fight(*shot_at_another_platoon(40), start={"round": 3, "assaulting": ["att"]})
    assert game.pending.default == c.Charge("a1", "d1")


@pytest.mark.parametrize(("lost", "y"), [(rifles, 4.8), (tank, 3.4)])
def test_with_no_living_enemy_in_reach_the_charge_goes_to_a_marker_and_nobody_rolls(lost, y):
    game = fight([rifles("a1")], [lost("d1", 0, 8, status="destroyed"), rifles("d2", 0, 40)], "charge a1 d1; done")
    assert at(game, "a1") == (0, y)
    assert (game.state.winner, game.state.rolled) == ("Red", ())


def test_a_marker_is_neither_enemy_nor_obstacle_while_a_living_enemy_is_in_reach():
    game = fight([rifles("a1")], [rifles("d1", 0, 5, status="destroyed"), rifles("d2", 0, 12)])
    assert breach(game, "charge a1 d1").rule == "charge.undefended"
    game.play("charge a1 d2")
    assert at(game, "a1") == (0, 8.8)


def test_a_wreck_from_an_earlier_turn_is_nothing_to_charge():
    game = fight([rifles("a1")], [tank("d1", 0, 8, status="wrecked"), rifles("d2", 0, 40)], "auto")
    assert (game.state.phase, game.state.winner) == ("Ended", None)


@on_turned_tables
@in_both_units
def test_enemies_within_eight_inches_defend_whatever_their_platoon(angle, units, inch, mm):
    near = platoon("near", "Blue", [rifles("n1", 8 * inch + 50 * mm)])
    far = platoon("far", "Blue", [rifles("f1", -8 * inch - 50.05 * mm)])
    game = fight([rifles("a1")], [rifles("d1", 0, 32 * mm)], "done", [near, far], angle, units)
    assert game.state.defending == ("d1", "n1")
    game.play("roll 1")
    assert breach(game, "counterattack far").rule == "defend.who"


def test_a_platoon_that_has_broken_off_is_only_an_obstacle():
    gone = platoon("gone", "Blue", [rifles("g1", 0, 4)])
    start = {"round": 3, "assaulting": ["att"], "broken_off": ["gone"]}
    game = fight([rifles("a1")], [rifles("d1", 0, 10)], "", [gone], start=start)
    assert breach(game, "charge a1 g1").rule == "charge.who"
    assert breach(game, "charge a1 d1 to 0,7.2").rule == "charge.overlap"
    game.play("auto")
    assert game.state.defending == ("d1",)
