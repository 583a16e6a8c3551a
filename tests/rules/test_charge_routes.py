"""Where a charging base may go."""

import pytest

from afteraction.model.events import TeamCharged
from tests.rules.rulings import TOUCH, area, at, cited, events, fight, on_turned_tables, rollers, wall
from tests.support import breach, gun, rifles, tank


def charged(game):
    return events(game, TeamCharged)[-1]


@pytest.mark.parametrize("route", ["to 0,4.8", "to 0,4.8 via 1,2.4", "to 0,4.76", "to 0,4.84"])
def test_a_route_within_slack_and_tolerance_makes_contact(route):
    assert charged(fight([rifles("a1")], [rifles("d1", 0, 8)], f"charge a1 d1 {route}")).contacts == ("d1",)


@pytest.mark.parametrize("route", ["to 0,4.8 via 2,2.4", "to 5,7 via 5,4"])
def test_a_team_does_not_wander_or_go_round_to_a_flank(route):
    assert cited(fight([rifles("a1")], [rifles("d1", 0, 8)]), f"charge a1 d1 {route}") == ["charge.shortest"]


def test_a_team_that_stops_short_must_be_on_the_shortest_way():
    game = fight([rifles("a1"), rifles("a2", 20)], [rifles("d1", 0, TOUCH), rifles("d2", 20, 18)])
    assert cited(game, "charge a2 d2 to 25,3") == ["charge.shortest"]


@on_turned_tables
@pytest.mark.parametrize(
    ("friends", "wrecks", "terrain"),
    [
        ([gun("a2", -3, 4, base=[30, 30])], [], []),
        ([], [tank("d2", -3, 4, base=[30, 30], status="wrecked")], []),
        ([], [], [area("impassable", -4.5, 2.5, -1.5, 5.5)]),
    ],
    ids=["friend", "wreck", "impassable"],
)
def test_the_planner_goes_round_what_is_in_the_way(angle, friends, wrecks, terrain):
    game = fight([rifles("a1"), *friends], [rifles("d1", 0, 11), *wrecks], "charge a1 d1", angle=angle, terrain=terrain)
    assert charged(game).length == pytest.approx((1 + 0.9**2) ** 0.5 * 10_000 + 69_000, abs=30)
    assert charged(game).contacts == ("d1",)


@pytest.mark.parametrize(
    ("friends", "foes", "terrain"),
    [
        ([gun("a2", 0, 4, kind="man-packed")], [], []),
        ([], [rifles("d2", 0, 4)], []),
        ([], [tank("d2", 0, 4, facing=90, status="wrecked")], []),
        ([], [], [area("impassable", -1, 3, 1, 4)]),
    ],
    ids=["friend", "enemy", "wreck", "impassable"],
)
def test_no_typed_route_passes_through(friends, foes, terrain):
    game = fight([rifles("a1"), *friends], [rifles("d1", 0, 12), *foes], terrain=terrain)
    assert breach(game, "charge a1 d1 to 0,8.8").rule == "charge.blocked"


def test_a_typed_route_may_graze_a_base_by_the_tolerance():
    def table(graze):
        return fight([rifles("a1"), gun("a2", 5 - graze, 4, kind="man-packed")], [rifles("d1", 0, 12)])

    assert cited(table(0.06), "charge a1 d1 to 0,8.8") == ["charge.blocked"]
    assert table(0.05).play("charge a1 d1 to 0,8.8")


@pytest.mark.parametrize(("tolerance", "legal", "illegal"), [(0.5, 4.85, 4.86), (5, 5.3, 5.31)])
def test_a_base_ends_no_deeper_in_another_than_the_tolerance(tolerance, legal, illegal):
    game = fight([rifles("a1")], [rifles("d1", 0, 8)], options={"tolerance": tolerance})
    assert breach(game, f"charge a1 d1 to 0,{illegal}").rule == "charge.overlap"
    assert game.play(f"charge a1 d1 to 0,{legal}")


def test_a_base_crosses_a_wall_but_does_not_end_on_it():
    assert breach(fight([rifles("a1")], [rifles("d1", 0, 8)], terrain=[wall(5)]), "charge a1 d1 to 0,4.8").rule == (
        "charge.overlap"
    )
    assert at(fight([rifles("a1")], [rifles("d1", 0, 12)], "charge a1 d1", terrain=[wall(3)]), "a1") == (0, 8.8)


def gateway(gap, angle=0):
    """The mover is turned so that its 3.2 cm side would slip through."""
    posts = [rifles("d1", -2.5 - gap / 2, 4.1), rifles("d2", 2.5 + gap / 2, 4.1)]
    return fight([rifles("a1", 0, -0.5, facing=90)], [*posts, rifles("d3", 0, 12.1)], angle=angle)


def test_no_team_passes_between_enemies_closer_than_its_front_edge():
    assert cited(gateway(4.99), "charge a1 d3 to 0,8") == ["charge.gap"]
    assert gateway(5).play("charge a1 d3 to 0,8")


@on_turned_tables
@pytest.mark.parametrize(("gap", "reached"), [(5, {"d1", "d2", "d3"}), (4.99, {"d1", "d2"})])
def test_the_planner_keeps_the_gap_rule(angle, gap, reached):
    assert {move.enemy for move in gateway(gap, angle).pending.choices} == reached


@on_turned_tables
def test_a_base_slides_through_a_gap_of_exactly_its_width(angle):
    posts = [rifles("d1", -5, 4), rifles("d2", 5, 4)]
    game = fight([rifles("a1")], [*posts, rifles("d3", 0, 12)], "charge a1 d3", angle=angle)
    assert charged(game).length == pytest.approx(88_000, abs=20)


def test_a_move_that_breaks_several_rules_cites_them_in_the_set_order():
    game = fight([rifles("a1"), rifles("a2", 20, 2)], [rifles("d1", 0, 9), rifles("d2", 20, 9), rifles("d3", 0, 16)])
    rules = ["distance", "overlap", "blocked", "order"]
    assert cited(game, "charge a1 d3 to 0,15") == [f"charge.{rule}" for rule in rules]


@on_turned_tables
@pytest.mark.parametrize("width", [0, 1])
def test_a_team_at_a_wall_is_in_contact_with_an_enemy_just_behind_it(angle, width):
    game = fight([rifles("a1")], [rifles("d1", 0, 9)], "charge a1 d1", angle=angle, terrain=[wall(6, width=width)])
    assert charged(game).length == pytest.approx(44_000 - width * 5_000, abs=20)
    assert charged(game).contacts == ("d1",)


@pytest.mark.parametrize(
    ("x", "y", "contact"), [(0, 6.3, True), (0, 6.5, False), (4.9, 4, True), (5.1, 4, False)], ids=str
)
def test_charge_across_needs_a_base_that_would_overlap_once_over_the_wall(x, y, contact):
    """The rule charge.across."""
    game = fight([rifles("a1")], [rifles("d1", x, y)], terrain=[wall(1.6)])
    assert (game.pending.default.__struct_config__.tag == "done") == contact


@pytest.mark.parametrize(("y", "phase"), [(9.6, "RollToHit"), (9.7, "Ended")])
def test_a_tank_stays_outside_a_building_and_contacts_only_those_within_two_inches(y, phase):
    game = fight([tank("a1", 0, -4)], [rifles("d1", 0, y)], "auto", terrain=[area("building", -15, 3, 15, 20)])
    assert game.state.phase == phase


def test_infantry_enter_a_building_and_tanks_do_not():
    house = [area("building", -15, 3.5, 15, 20)]
    assert rollers(fight([rifles("a1")], [rifles("d1", 0, 13)], "auto", terrain=house)) == ["a1"]
    assert breach(fight([tank("a1")], [rifles("d1", 0, 13)], terrain=house), "charge a1 d1 to 0,8.4").rule == (
        "charge.blocked"
    )


def test_a_follower_does_not_back_away_to_make_contact_across_a_wall():
    attackers = [rifles("a1", 0, 4 + TOUCH), rifles("a2", 4, -0.5)]
    game = fight(attackers, [rifles("d1", 0, 4)], "auto", terrain=[wall(0, right=1.4)])
    assert at(game, "a2") == (4, 0.8)


def test_a_base_that_a_ruling_left_on_another_charges_clear_of_it():
    attackers = [rifles("a1", -9), gun("a2", 0, 4, kind="man-packed")]
    game = fight(attackers, [rifles("d1", 0, 8)], "! place a1 4,3 # as it stood; auto")
    assert at(game, "a1") == (5, 4.8)


@on_turned_tables
def test_an_enemy_that_can_be_touched_only_corner_to_corner_is_in_reach(angle):
    column = [tank("d1", -5, 3.2), tank("d2", -5, 11.2), tank("d3", 0, 11.2, status="wrecked")]
    game = fight([rifles("a1", -2.5, -1.6, base="small")], column, "charge a1 d2", angle=angle)
    assert "d2" in charged(game).contacts
