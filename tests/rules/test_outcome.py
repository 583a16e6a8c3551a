"""Winning, Motivation, counterattacks, breaking off and consolidating."""

import pytest

from afteraction import commands as c
from tests.rules.rulings import TOUCH, TOUCH_TANK, area, at, fight, in_both_units, on_turned_tables, rollers, status
from tests.support import breach, gun, platoon, rifles, tank, team, truck


def at_phase(phase, attackers, defenders, moves="", others=(), hits=("a1",), **more):
    start = {"phase": phase, "assaulting": ["att"], "hits": list(hits)}
    return fight(attackers, defenders, moves, others, start=start, **more)


def contested(defenders, moves="", others=(), **more):
    return at_phase("Motivation", [rifles("a1")], defenders, moves, others, **more)


@on_turned_tables
@in_both_units
@pytest.mark.parametrize(("beyond", "winner"), [(0, None), (0.05, "Red")])
def test_the_assault_is_won_once_no_defender_is_within_four_inches(angle, units, inch, mm, beyond, winner):
    game = at_phase("CheckWin", [rifles("a1")], [rifles("d1", 4 * inch + (50 + beyond) * mm)], angle=angle, units=units)
    assert (game.state.winner, game.state.pinned) == (winner, ("def",) if winner else ())


@pytest.mark.parametrize("ignored", [tank("d1", 6, status="bailed"), tank("d1", 6, status="bogged"), truck("d1", 6)])
def test_disabled_vehicles_and_transports_do_not_stop_a_win_and_their_platoon_breaks_off(ignored):
    """The rule win.check."""
    game = at_phase("CheckWin", [rifles("a1")], [ignored], others=[platoon("far", "Blue", [rifles("f1", -20)])])
    assert (game.state.winner, game.state.breaking_off, game.state.pinned) == ("Red", ("def",), ("def", "far"))


def two_platoons(moves):
    brave = platoon("brave", "Blue", [rifles("b1", 0, -5)], skill="veteran", motivation="fearless")
    return contested([rifles("d1", 0, 5)], moves, [brave])


@pytest.mark.parametrize(("die", "passed"), [(2, ()), (3, ("brave",)), (4, ("def", "brave")), ("fail", ())])
def test_one_die_serves_every_platoon_against_its_own_rating(die, passed):
    assert two_platoons(f"roll {die}").state.passed == passed


@pytest.mark.parametrize(
    ("before", "move"),
    [("", "counterattack"), ("", "roll 4 4"), ("roll 2", "counterattack"), ("roll 3", "counterattack def")],
)
def test_a_counterattack_needs_a_passed_test(before, move):
    assert breach(two_platoons(before), move).rule == "motivation.test"


@pytest.mark.parametrize("moves", ["break-off", "roll 6; break-off"])
def test_a_platoon_may_always_break_off_and_the_win_is_then_decided(moves):
    assert two_platoons(moves).state.winner == "Red"


def test_a_failed_test_is_not_rolled_again():
    assert breach(two_platoons("roll 1"), "roll 6").rule == "sequence"


@pytest.mark.parametrize("friends", [[], [truck("a2", 8)], [tank("a2", 8, status="bailed")]])
def test_with_no_hit_and_no_tank_assaulting_all_pass_without_a_die(friends):
    game = at_phase("Motivation", [rifles("a1"), *friends], [rifles("d1", 0, 5)], hits=())
    assert breach(game, "roll 6").rule == "motivation.no-hits"
    assert game.play("counterattack")


def test_an_assaulting_tank_forces_a_test_without_a_hit():
    assert at_phase("Motivation", [tank("a1")], [rifles("d1", 0, 6)], hits=()).pending.purpose == "motivation"


def test_a_saved_hit_forces_a_test():
    assert fight([rifles("a1")], [tank("d1", 0, TOUCH_TANK)], "roll 6; roll 6").pending.purpose == "motivation"


def test_an_unarmoured_tank_within_four_inches_makes_its_platoon_break_off():
    def jeep_at(x):
        return contested([rifles("d1", 0, 5), team("d2", "tank", x, 0)], "roll 6")

    assert breach(jeep_at(14), "counterattack").rule == "motivation.must-break-off"
    assert jeep_at(14.01).play("counterattack")


@pytest.mark.parametrize("only", [truck("o1", 8), tank("o1", 8, status="bailed"), rifles("o1", 15.01)])
def test_a_counterattack_needs_a_fighting_team_within_four_inches(only):
    game = contested([rifles("d1", 0, 5)], "roll 6", [platoon("other", "Blue", [only])])
    assert breach(game, "counterattack other").rule == "motivation.must-break-off"


def test_a_distant_platoon_may_join_a_nearer_ones_counterattack():
    game = contested([rifles("d1", 0, 5)], "roll 6; counterattack", [platoon("other", "Blue", [rifles("o1", 20)])])
    assert game.state.assaulting == ("d1", "o1")


def test_platoons_counterattack_as_one_each_with_its_own_skill():
    game = two_platoons("roll 6; counterattack; auto")
    assert (game.state.round, game.state.side, game.state.defending) == (2, "Blue", ("a1",))
    assert [(die.name, die.needs) for die in game.pending.dice] == [("d1", 4), ("b1", 3)]


def test_only_defending_teams_counterattack():
    game = contested([rifles("d1", 0, 5), rifles("d2", 25.01)], "roll 6; counterattack")
    assert breach(game, "charge d2 a1").rule == "charge.who"


def test_guns_counterattack_from_where_they_stand():
    assert rollers(contested([gun("d1", 0, 8)], "roll 6; counterattack; done")) == ["d1"]


def test_one_platoon_breaks_off_before_the_other_fights_on():
    game = two_platoons("roll 3; counterattack; auto")
    assert (game.state.round, game.state.assaulting) == (2, ("b1",))
    assert (game.state.broken_off, game.state.pinned, game.state.winner) == (("def",), ("def",), None)


@pytest.mark.parametrize(("round_number", "phase"), [(99, "ChargeIntoContact"), (100, "Ended")])
def test_there_is_no_round_after_the_hundredth(round_number, phase):
    """The rule counterattack.swap."""
    start = {"round": round_number, "phase": "Motivation", "assaulting": ["att"]}
    game = fight([rifles("a1")], [rifles("d1", 0, TOUCH)], "counterattack", start=start)
    assert (game.state.round, game.state.phase, game.state.winner) == (100, phase, None)


@pytest.mark.parametrize(
    ("attackers", "defender", "fights"),
    [
        ([rifles("a1")], rifles("d1", 0, 12), True),
        ([rifles("a1")], gun("d1", 0, 9.1), True),
        ([rifles("a1")], gun("d1", 0, 9.2), False),
        ([tank("a1", top=2)], rifles("d1", 0, 6), False),
        ([tank("a1", top=2)], rifles("d1", 0, 6, tank_assault=3), True),
        ([tank("a1", top=2), rifles("a2", 15, 6)], rifles("d1", 0, 6), True),
        ([tank("a1", top=2), rifles("a2", 15, 6)], rifles("d1", 0, TOUCH_TANK), False),
    ],
    ids=["in reach", "gun in reach", "gun too far", "too thick", "pioneers", "another target", "tied to the tank"],
)
def test_by_default_a_platoon_counterattacks_if_it_could_hurt(attackers, defender, fights):
    game = at_phase("Motivation", attackers, [defender], "roll 6")
    assert isinstance(game.pending.default, c.Counterattack) == fights


@pytest.mark.parametrize(
    ("leaver", "move"),
    [
        (rifles("d1", 0, 6), 15),
        (gun("d1", 0, 6, kind="man-packed"), 15),
        (gun("d1", 0, 6), 5),
        (tank("d1", 0, 6), 30),
        (tank("d1", 0, 6, move=20), 20),
    ],
)
def test_a_team_breaks_off_by_its_normal_move_once(leaver, move):
    game = contested([leaver], "break-off")
    assert breach(game, f"move d1 to 0,{6.01 + move}").rule == "break-off.move"
    game.play(f"move d1 to 0,{6 + move}")
    assert breach(game, f"move d1 to 1,{6 + move}").rule == "break-off.move"


@pytest.mark.parametrize(
    "move",
    ["d1 to 0,-6", "d1 to 0,9", "d1 to 13,5", "d1 to -13,5", "d3 to 20,0", "d4 to -12,-12", "a1 to 0,-5"],
    ids=["through an enemy", "onto a friend", "through a wreck", "impassable", "a wreck", "disabled", "the winner"],
)
def test_a_break_off_passes_through_friends_and_nothing_else(move):
    defenders = [rifles("d1", 0, 5), rifles("d2", 0, 10), tank("d3", 7, 5, status="wrecked")]
    defenders.append(tank("d4", -10, -10, status="bogged"))
    game = contested(defenders, "break-off", terrain=[area("impassable", -8, 3, -6, 7)])
    assert breach(game, f"move {move}").rule == "break-off.move"
    assert game.play("move d1 to 0,15")


@pytest.mark.parametrize(("y", "fate"), [(13.2, "removed"), (13.21, "active")])
def test_a_team_still_within_four_inches_is_destroyed(y, fate):
    """The rule break-off.capture."""
    game = contested([rifles("d1", 0, 5), tank("d2", 8, status="bailed")], f"break-off; move d1 to 0,{y}; done")
    assert (status(game, "d1"), status(game, "d2"), game.state.pinned) == (fate, "wrecked", ("def",))


@on_turned_tables
@pytest.mark.parametrize(("y", "fate"), [(9.1, "removed"), (9.11, "active")])
def test_by_default_a_gun_escapes_if_it_only_just_can(angle, y, fate):
    assert status(contested([gun("d1", 1, y)], "break-off; auto", angle=angle), "d1") == fate


@on_turned_tables
def test_by_default_a_team_escapes_round_what_is_behind_it(angle):
    game = contested([rifles("d1", 0, 5)], "break-off; auto", angle=angle, terrain=[area("impassable", -5, 7, 5, 9)])
    assert status(game, "d1") == "active"


@pytest.fixture
def won():
    return at_phase("CheckWin", [rifles("a1"), gun("a2", 0, -5), rifles("a3", 5)], [rifles("d1", 0, 15)])


@pytest.mark.parametrize("move", ["a1 to -10.01,0", "a1 to 0,6.8", "a1 to 3,0", "a2 to 0,-6", "d1 to 0,16"])
def test_consolidation_is_four_inches_without_guns_and_clear_of_the_enemy(won, move):
    assert breach(won, f"move {move}").rule == "consolidate.move"


@pytest.mark.parametrize("place", [(-10, 0), (0, 6.79), (10, 0)])
def test_the_winner_consolidates_and_the_assault_ends(won, place):
    won.play("move a1 to {},{}\ndone".format(*place))
    assert (at(won, "a1"), won.pending, won.state.winner) == (place, None, "Red")


def test_by_default_nobody_consolidates(won):
    assert won.pending.default == c.Done()
