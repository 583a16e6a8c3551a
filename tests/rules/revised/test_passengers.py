"""Passengers, and Mounted Assault."""

import pytest

from afteraction import InputError, audit
from afteraction.model.events import TeamDestroyed
from tests.geometry.oracle import depth
from tests.rules.full.tables import armed, asked, dice, full
from tests.rules.rulings import at, events, rollers, status
from tests.support import breach, finish, gun, platoon, rifles, tank, truck

ROLLING = {"phase": "RollToHit"}
MOUNTED = ["mounted-assault"]


def riding(name, vehicle, **more):
    return {"id": name, "profile": "rifle", "carried_by": vehicle, **more}


def half_track(name, x=0, y=0, **more):
    return armed(name, "half-track", x, y, **more)


def test_a_passenger_moves_with_its_vehicle_and_has_no_move_or_die_of_its_own():
    game = full([tank("a1"), riding("p", "a1")], [rifles("d1", 0, 10)])
    assert breach(game, "charge p d1").rule == "passenger.fight"
    game.play("auto")
    assert (at(game, "p"), rollers(game)) == ((0, 5.4), ["a1"])
    assert breach(game, "roll a1=6 p=6").rule == "passenger.fight"


def test_a_passenger_neither_shoots_nor_is_charged_or_hit():
    game = full([rifles("a1")], [half_track("d1", 0, 8), riding("p", "d1")])
    assert breach(game, "charge a1 p").rule == "passenger.fight"
    game.play("auto")
    assert breach(game, "fire p").rule == "passenger.fight"
    game.play("done\nroll 6")
    assert breach(game, "allocate p").rule == "passenger.fight"


def test_a_passenger_holds_no_ground_and_leaves_with_its_vehicle():
    game = full([rifles("a1")], [truck("d1", 0, 8), riding("p", "d1")], "auto; roll 1")
    assert (game.state.winner, breach(game, "move p to 0,20").rule) == ("Red", "passenger.fight")
    game.play("move d1 to 0,30\ndone")
    assert (status(game, "p"), at(game, "p")) == ("active", (0, 30))


@pytest.mark.parametrize(
    ("vehicle", "moves"),
    [
        (truck("d1", 0, 5), "roll 6; allocate d1"),
        (half_track("d1", 0, 5), "roll 6; allocate d1; roll 1"),
        (truck("d1", 0, 5), "roll 1; done"),
    ],
    ids=["hit", "wrecked", "captured"],
)
def test_passengers_are_lost_with_their_vehicle_in_the_assault(vehicle, moves):
    others = [platoon("two", "Blue", [riding("q", "d1")])]
    game = full([rifles("a1")], [vehicle, riding("p", "d1")], moves, others, start=ROLLING)
    assert events(game, TeamDestroyed)[1:] == [TeamDestroyed(name, "removed", "passenger.save") for name in "pq"]


def test_they_outlive_a_vehicle_that_is_only_bailed_out():
    game = full([rifles("a1")], [half_track("d1", 0, 5), riding("p", "d1")], "roll 6; auto; roll 2", start=ROLLING)
    assert (status(game, "d1"), status(game, "p")) == ("bailed", "active")


def shot_up(moves="", **more):
    """A gun has just Destroyed one of three vehicles, with two teams aboard."""
    attackers = [tank("a1"), riding("p", "a1"), riding("q", "a1"), tank("a2", 8), tank("a3", -8)]
    return full(attackers, [gun("d1", 0, 10)], f"auto; fire; roll 6 1 1; allocate a1; roll 1; roll 6; {moves}", **more)


def test_after_defensive_fire_each_saves_on_five_and_stands_in_the_nearest_free_place():
    assert (asked(shot_up()), dice(shot_up())) == ("passenger", [("p", 5), ("q", 5)])
    game = shot_up("roll 5 4")
    survivor = game.state.team("p")
    assert (survivor.status, survivor.carried_by, status(game, "q")) == ("active", None, "removed")
    assert all(depth(survivor.base, team.base) <= 25 for team in game.state.teams if team.on_table and team != survivor)
    assert abs(survivor.base.y - game.state.team("a1").base.y) + abs(survivor.base.x) < 46_100


def test_two_that_save_do_not_share_a_place_and_take_no_further_part():
    game = shot_up("roll 2 saved")
    assert depth(game.state.team("p").base, game.state.team("q").base) <= 25
    assert rollers(game) == ["a2", "a3"]


def test_one_that_saved_stays_out_of_a_second_banzai_charge():
    attackers = [half_track("a1", 0, 5), riding("p", "a1"), rifles("a2", 6)]
    moves = "auto; fire; roll 6 6 6 6 6 1; auto"
    game = full(attackers, [gun("d1", 4, 12, rof=6)], moves, att={"special": ["banzai"]})
    for _ in range(3):
        game.play("roll " + " ".join("1" if die.save else "6" for die in game.pending.dice))
    assert asked(game) == "banzai"
    game.play("roll 6")
    assert (status(game, "p"), game.state.assaulting, audit(finish(game).log_bytes()).clean) == (
        "active",
        ("a2",),
        True,
    )


def test_flame_allows_them_no_save():
    attackers = [tank("a1", top=0), riding("p", "a1")]
    game = full(attackers, [armed("d1", "flame-thrower", 0, 8)], "auto; fire; roll 6 1; allocate a1")
    assert (status(game, "a1"), status(game, "p")) == ("wrecked", "removed")


def test_a_referee_may_dismount_a_passenger():
    game = full([tank("a1"), riding("p", "a1")], [rifles("d1", 0, 10)], "! place p 5,5 # it had got off; auto")
    assert rollers(game) == ["a1", "p"]


@pytest.mark.parametrize(
    ("teams", "how", "cause"),
    [
        ([riding("p", "nobody")], {}, "nobody"),
        ([riding("p", "q"), riding("q", "p")], {}, "circle"),
        ([riding("p", "a1")], {}, "only a tank or a transport"),
        ([riding("p", "d1")], {}, "is an enemy"),
        ([tank("t", 9), riding("p", "t")], {"revision": 1}, "came with revision 2"),
        ([tank("t", 9), riding("p", "t")], {"passengers": False}, "which is off"),
    ],
)
def test_a_passenger_that_could_not_be_carried_is_refused(teams, how, cause):
    with pytest.raises(InputError, match=cause):
        full([rifles("a1"), *teams], [tank("d1", 0, 8)], **how)


def test_a_loaded_armoured_transport_with_mounted_assault_charges_and_rolls_as_a_tank():
    game = full([half_track("a1", special=MOUNTED), riding("p", "a1")], [rifles("d1", 0, 10)], "auto")
    assert (at(game, "a1"), rollers(game)) == ((0, 5.4), ["a1"])
    game.play("roll 1")
    assert asked(game) == "motivation"


@pytest.mark.parametrize(
    ("teams", "how"),
    [
        ([half_track("a1", special=MOUNTED)], {}),
        ([half_track("a1", special=MOUNTED), riding("p", "a1", status="destroyed")], {}),
        ([half_track("a1"), riding("p", "a1")], {}),
        ([truck("a1", special=MOUNTED), riding("p", "a1")], {"launch": False}),
        ([half_track("a1", special=MOUNTED), riding("p", "a1")], {"special_rules": False}),
    ],
    ids=["empty", "emptied", "without the rule", "unarmoured", "option off"],
)
def test_any_other_transport_does_not(teams, how):
    """The rule is special.mounted-assault."""
    assert breach(full(teams, [rifles("d1", 0, 10)], **how), "charge a1 d1").rule == "charge.who"


def test_in_defence_it_causes_tank_terror_holds_ground_and_is_proof_against_vehicles():
    defenders = [half_track("d1", 0, 8, special=MOUNTED, weapons=[]), riding("p", "d1")]
    assert asked(full([rifles("a1")], defenders)) == "terror"
    assert full([rifles("a1")], defenders, "roll 6; auto; roll 1").state.winner is None
    assert asked(full([tank("a1")], defenders, "auto")) == "motivation"
