"""Terrain in revision 2: blank walls, slow ground, and bogging dice that are rolled together."""

import pytest

from afteraction import audit
from afteraction.model.events import AnswerAssumed
from tests.rules.full.tables import armed, asked, dice, ending, full
from tests.rules.revised.test_both_rule_sets import RESPONDING, breaking_off, goes
from tests.rules.rulings import area, at, cited, events, rollers, status
from tests.support import breach, rifles, tank

DOOR = [[-2, 2], [2, 2]]


def house(*openings):
    return [area("building", -20, 2, 20, 14) | {"openings": list(openings)}]


def test_infantry_does_not_charge_through_a_blank_wall():
    game = full([rifles("a1")], [rifles("d1", 0, 10)], terrain=house())
    assert "charge.openings" in cited(game, "charge a1 d1 to 0,6.8")
    game.play("auto")
    assert (ending(game), at(game, "a1")) == (("charge.launch", None), (0, 0))


@pytest.mark.parametrize(
    "how",
    [
        {"terrain": house(DOOR)},
        {"terrain": [area("building", -20, 2, 20, 14)]},
        {"terrain": house(), "revision": 1},
        {"terrain": house(), "openings": False},
    ],
    ids=["a door", "none listed", "revision 1", "option off"],
)
def test_it_does_at_an_opening_or_without_that_rule(how):
    game = full([rifles("a1")], [rifles("d1", 0, 10)], "auto", **how)
    assert (at(game, "a1"), rollers(game)) == ((0, 6.8), ["a1"])


def test_a_planned_charge_goes_round_to_the_door():
    game = full([rifles("a1", 4, 0)], [rifles("d1", 4, 9)], "auto", terrain=house(DOOR))
    ((_, route),) = game.state.routes
    assert (rollers(game), min(x for x, _ in route) <= 20_600) == (["a1"], True)


def test_bases_that_touch_through_a_blank_wall_are_not_in_contact():
    teams = [rifles("a1", 0, 0.4)], [rifles("d1", 0, 3.6)]
    assert ending(full(*teams, "auto", terrain=house())) == ("charge.launch", None)
    assert rollers(full(*teams, "auto", terrain=house(DOOR))) == ["a1"]


def test_a_tank_makes_contact_across_a_blank_wall():
    assert rollers(full([tank("a1", 0, -4)], [rifles("d1", 0, 3.6)], "auto", terrain=house())) == ["a1"]


@pytest.mark.parametrize("defender", [rifles("d1", 0, 10), armed("d1", "hmg", 0, 10)])
def test_a_team_breaks_off_only_by_an_opening(defender):
    def leaving(*openings):
        return full([rifles("a1", 0, 5)], [defender], "break-off", terrain=house(*openings), start=RESPONDING)

    assert cited(leaving(DOOR), "move d1 to 0,22") == ["charge.openings"]
    assert goes_to(leaving([[-2, 14], [2, 14]]), (0, 22))


def goes_to(game, place):
    game.play("move d1 to {},{}".format(*place))
    return at(game, "d1") == place


def test_a_team_consolidates_and_takes_a_place_only_by_an_opening():
    won = full([rifles("a1")], [rifles("d1", 0, -30)], terrain=house(), start={"phase": "CheckWin"})
    assert cited(won, "move a1 to 0,6") == ["charge.openings"]
    attackers = [rifles("a1", 0, 0.4), rifles("a2", 6, 0.4)]
    game = full(
        attackers, [rifles("d1", 3, 4)], "auto", terrain=house(DOOR), start={"phase": "Allocate", "hits": ["a1"]}
    )
    assert breach(game, "take a2 d1").rule == "charge.openings"
    game.play("take a1 d1")
    assert at(game, "a1") == (3, 4)


def test_slow_ground_needs_no_bogging_check():
    game = full([tank("a1")], [rifles("d1", 0, 11)], "auto", terrain=[area("slow", -9, 5, 9, 20)])
    assert asked(game) == "hit"


def test_with_the_option_off_slow_ground_is_open_and_wheels_go_anywhere():
    lorry = armed("d1", "truck")
    assert goes(breaking_off(lorry, terrain=[area("slow", -9, 5, 9, 9)], slow_going=False), 30)
    assert goes(breaking_off(lorry, terrain=[area("very-difficult", -9, 5, 9, 9)], slow_going=False), 10)


@pytest.mark.parametrize("mobility", ["jeep", "wheeled", "slow-wheeled"])
def test_very_difficult_ground_is_impassable_to_wheels(mobility):
    terrain = [area("very-difficult", -30, 5, 30, 9)]
    game = breaking_off(tank("d1", mobility=mobility), terrain=terrain)
    assert cited(game, "move d1 to 0,8") == ["break-off.move", "terrain.slow"]
    game = full([tank("a1", mobility=mobility)], [rifles("d1", 0, 14)], terrain=terrain)
    assert cited(game, "charge a1 d1 to 0,9.4")[:2] == ["charge.blocked", "terrain.slow"]
    assert goes(breaking_off(tank("d1", mobility=mobility), terrain=[area("difficult", -30, 5, 30, 9)]), 10)


def troop(moves="", **more):
    """t1 and t2 must cross a wood, and t3 need not."""
    tanks = [tank(f"t{number}", 8 * number) for number in (1, 2, 3)]
    enemies = [rifles(f"d{number}", 8 * number, 12) for number in (1, 2, 3)]
    return full(tanks, enemies, moves, terrain=[area("difficult", 0, 5, 20, 7)], **more)


@pytest.mark.parametrize("roll", ["t1=4 t2=1", "t2=1 t1=4", "4 1", "t1=pass t2=fail"])
def test_several_vehicles_charge_and_then_roll_for_bogging_together(roll):
    game = troop(f"charge t1 d1; charge t3 d3; charge t2 d2; roll {roll}; done")
    assert (status(game, "t2"), rollers(game), audit(game.log_bytes()).clean) == ("bogged", ["t1", "t3"], True)
    assert game.state.team("t2").base.y == pytest.approx(20_000, abs=600)


def test_that_comes_to_the_same_as_rolling_after_each():
    one_by_one = troop("charge t1 d1; roll 4; charge t2 d2; roll 1")
    assert troop("charge t1 d1; charge t2 d2; roll 4 1").state == one_by_one.state


@pytest.mark.parametrize("moves", ["", "auto", "charge t1 d1"])
def test_a_roll_that_names_several_vehicles_assumes_the_charges_that_nobody_gave(moves):
    game = troop(f"{moves}; roll t1=4 t2=1")
    assert (status(game, "t2"), game.state.moved, audit(game.log_bytes()).clean) == ("bogged", ("t1", "t2"), True)
    assert {assumed.decision for assumed in events(game, AnswerAssumed)} == {"charge"}


def test_a_team_may_be_held_while_the_dice_wait():
    assert dice(troop("charge t1 d1; hold t3; charge t2 d2")) == [("t1", 2), ("t2", 2)]


def test_the_dice_must_all_be_rolled_before_the_charge_closes():
    game = troop("charge t1 d1; charge t2 d2")
    assert [breach(game, move).rule for move in ("done", "roll t1=4", "roll t1=4 t2=4 t3=4")] == [
        "sequence",
        "terrain.bog",
        "terrain.bog",
    ]


@pytest.mark.parametrize("how", [{"revision": 1}, {"remembered_dice": False}])
def test_without_that_rule_each_die_follows_its_move(how):
    assert breach(troop("charge t1 d1", **how), "charge t2 d2").rule == "sequence"


def test_vehicles_that_break_off_roll_together_too():
    moves = "break-off; move d1 to 0,18; move d2 to 6,18; roll d1=1 d2=2; done"
    terrain = [area("difficult", -9, 4, 12, 6)]
    game = full([rifles("a1", 3, -5)], [tank("d1"), tank("d2", 6)], moves, start=RESPONDING, terrain=terrain)
    assert (status(game, "d1"), status(game, "d2")) == ("wrecked", "active")


def test_a_vehicle_that_sticks_never_ends_on_one_that_followed_it():
    moves = "charge t1 d1; charge t2 d1 to 0,1.4; roll t1=1 t2=6"
    game = full([tank("t1"), tank("t2", 0, -6)], [rifles("d1", 0, 12)], moves, terrain=[area("difficult", -9, 4, 9, 5)])
    assert (status(game, "t1"), game.state.team("t1").base.y) == ("bogged", pytest.approx(74_000, abs=1_000))
