"""Defensive Fire in revision 2: vehicles' weapons, arcs and flame."""

import math

import pytest

from afteraction.model.events import FireChecked, FireOpened, TeamBailedOut, TeamDestroyed
from tests.rules.full.tables import armed, asked, dice, ending, full
from tests.rules.full.test_fire import facing, shots
from tests.rules.rulings import events, rollers, status
from tests.support import breach, gun, rifles, tank, team, truck

PINNED = {"pinned": True}


def weapon(name, rof=3, **more):
    return {"name": name, "rof": rof, "anti_tank": 2, "firepower": 6, **more}


@pytest.mark.parametrize(("how", "count"), [({}, 3), ({"revision": 1}, 1), ({"vehicle_weapons": False}, 1)])
def test_pinning_never_lowers_a_vehicles_machine_gun(how, count):
    lorry = truck("d1", 0, 6, weapons=[weapon("Bren", machine_gun=True)])
    assert len(rollers(facing([lorry], "fire", dfn=PINNED, **how))) == count


@pytest.mark.parametrize(
    ("arms", "count"),
    [(weapon("AA MG"), 3), (weapon("AA MG", machine_gun=False), 1), (weapon("SMG"), 1), (weapon("2cm gun"), 1)],
)
def test_a_vehicles_weapon_is_a_machine_gun_if_its_name_has_that_word(arms, count):
    assert len(rollers(facing([truck("d1", 0, 6, weapons=[arms])], "fire", dfn=PINNED))) == count


def test_pinning_still_lowers_the_machine_gun_of_a_team_on_foot():
    assert rollers(facing([rifles("d1", 0, 6, weapons=[weapon("MG", machine_gun=True)])], "fire", dfn=PINNED)) == ["d1"]


@pytest.mark.parametrize(
    ("order", "how", "fired"),
    [
        ("hull", {}, [("hull", 2), ("turret", 1), ("MG", 1)]),
        ("turret", {}, [("turret", 3), ("hull", 1), ("MG", 1)]),
        ("mg", {}, [("MG", 3)]),
        ("hull", {"revision": 1}, [("hull", 2), ("MG", 1)]),
        ("hull", {"vehicle_weapons": False}, [("hull", 2), ("MG", 1)]),
    ],
)
def test_a_vehicle_fires_one_main_gun_in_full_and_each_other_once(order, how, fired):
    lee = tank("d1", 0, 6, weapons=[weapon("hull", 2), weapon("turret"), weapon("MG", machine_gun=True)])
    assert [shot[:2] for shot in shots(facing([lee], f"fire d1={order}", **how))] == fired


def may_shoot(arc, bearing, turned=0, **more):
    """At a tiny team, 15 cm away on that bearing from where the shooter faces."""
    angle = math.radians(bearing + turned)
    target = rifles("a1", 15 * math.sin(angle), 15 * math.cos(angle), base=[5, 5])
    shooter = rifles("d1", facing=turned, weapons=[weapon("rifle", arc=arc)])
    return events(facing([shooter], attackers=[target], **more), FireOpened)[0].shooters == ("d1",)


@pytest.mark.parametrize("turned", [0, 90, 217.3])
@pytest.mark.parametrize("hand", [1, -1])
@pytest.mark.parametrize(
    ("arc", "inside", "outside"), [("front-90", 45.5, 47), ("front-180", 90.5, 92), ("rear-180", 89.5, 88)]
)
def test_a_target_must_be_at_least_partly_in_the_arc(arc, inside, outside, hand, turned):
    assert (may_shoot(arc, hand * inside, turned), may_shoot(arc, hand * outside, turned)) == (True, False)


def test_an_arc_limits_nothing_if_it_is_all_round_or_the_option_is_off():
    assert (may_shoot("all-round", 180), may_shoot("front-90", 180, arcs=False)) == (True, True)


@pytest.mark.parametrize(
    ("defender", "how", "shoots"),
    [
        (armed("d1", "light-gun", 0, 8, facing=0), {}, False),
        (armed("d1", "light-gun", 0, 8, facing=180), {}, True),
        (armed("d1", "light-gun", 0, 8), {}, True),
        (armed("d1", "light-gun", 0, 8, facing=0), {"revision": 1}, True),
        (team("d1", "gun", 0, 8, facing=0, weapons=[weapon("FlaK", arc="all-round")]), {}, True),
        (armed("d1", "hmg", 0, 8, facing=0), {}, True),
        (armed("d1", "medium-tank", 0, 8, facing=0), {}, True),
    ],
)
def test_only_a_gun_whose_facing_is_given_has_an_arc_unasked(defender, how, shoots):
    assert (asked(facing([defender], **how)) == "fire") == shoots


def test_a_gun_does_not_turn_to_shoot_and_its_hits_stay_in_its_arc():
    attackers = [rifles("a1"), rifles("a2", 0, 16)]
    game = facing([gun("d1", 0, 8, facing=180), gun("d2", 12, 8, facing=90)], attackers=attackers)
    assert breach(game, "fire d2").rule == "fire.arc"
    game.play("fire d1\nroll 6 1 1")
    assert breach(game, "allocate a2").rule == "fire.score"


def test_an_arc_never_limits_a_roll_to_hit():
    assert rollers(full([gun("a1", facing=180)], [rifles("d1", 0, 5)], start={"phase": "RollToHit"})) == ["a1"]


def test_a_tank_that_was_flamed_gives_no_defensive_fire():
    defenders = [armed("d1", "medium-tank", 0, 6, flamed=True), armed("d2", "rifle", 8)]
    assert breach(facing(defenders), "fire d1").rule == "fire.flamed"
    assert rollers(facing(defenders, "fire")) == ["d2"]
    assert "d1" in rollers(facing(defenders, "fire", flame=False))


def flamed(attackers, moves="", **more):
    return facing([armed("d1", "flame-thrower", 0, 8)], f"fire; {moves}", attackers, **more)


@pytest.mark.parametrize(("skill", "needs"), [("conscript", 5), ("trained", 4), ("veteran", 3)])
def test_flame_hits_on_its_own_platoons_skill(skill, needs):
    game = flamed([rifles("a1", concealed=True)], att={"skill": "conscript"}, dfn={"skill": skill})
    assert dice(game) == [("d1", needs)] * 2


@pytest.mark.parametrize(("y", "shoots"), [(13.2, True), (13.3, False)])
def test_a_flame_thrower_reaches_four_inches(y, shoots):
    assert bool(events(facing([armed("d1", "flame-thrower", 0, y)]), FireOpened)[0].shooters) == shoots


@pytest.mark.parametrize(
    ("target", "left"),
    [(rifles("a1"), "removed"), (gun("a1"), "removed"), (truck("a1"), "removed"), (tank("a1", top=0), "wrecked")],
)
def test_flame_destroys_with_no_save(target, left):
    game = flamed([target], "roll 4 3; allocate a1", launch=False)
    assert events(game, TeamDestroyed) == [TeamDestroyed("a1", left, "fire.flame")]


@pytest.mark.parametrize(("face", "bailed"), [(6, [TeamBailedOut("a1", "fire.flame")]), (5, [])])
def test_armour_with_a_roof_is_only_bailed_out_and_only_on_a_passed_firepower_test(face, bailed):
    game = flamed([tank("a1", top=1)], "roll 4 3; allocate a1")
    assert asked(game) == "firepower"
    game.play(f"roll {face}")
    assert (events(game, TeamBailedOut), events(game, TeamDestroyed)) == (bailed, [])


@pytest.mark.parametrize("special", [[], ["stubborn"]])
def test_one_hit_by_flame_pins_and_stops_an_unarmoured_platoon(special):
    more = {"att": {"special": special}, "specials": {"stubborn": {"text": "Ten hits.", "hits_to_stop": 10}}}
    game = flamed([rifles("a1"), rifles("a2", 6)], "roll 4 3; allocate a1", **more)
    assert (ending(game), game.state.pinned, status(game, "a2")) == (("fire.fall-back", None), ("att",), "active")


def test_it_stops_no_armour_and_a_miss_stops_nobody():
    tanks = flamed([tank("a1"), tank("a2", 4)], "roll 4 3; allocate a1; roll 6")
    missed = flamed([rifles("a1")], "roll 3 3")
    assert [events(game, FireChecked)[0].stopped for game in (tanks, missed)] == [False, False]


def test_beside_other_fire_only_the_other_hits_are_saved():
    defenders = [armed("d1", "flame-thrower", 0, 8), armed("d2", "rifle", 6, 8)]
    game = facing(defenders, "fire; roll 6 1 6; allocate d1>a1 d2>a2", [rifles("a1"), rifles("a2", 6)])
    assert dice(game) == [("a2", 3)]
    game.play("roll 3")
    assert (status(game, "a1"), status(game, "a2")) == ("removed", "active")


def test_with_the_option_off_flame_is_any_other_weapon():
    game = flamed([rifles("a1")], "roll 3 1; auto; roll 3", flame=False)
    assert (status(game, "a1"), game.state.pinned) == ("active", ())


def test_a_sword_team_has_kendo_a_pistol_and_tank_assault_1():
    assert dice(full([armed("a1", "sword")], [rifles("d1", 0, 6)], "auto")) == [("a1", 2)]
    assert shots(facing([armed("d1", "sword", 0, 6)], "fire")) == [("pistol", 1, 3)]
    game = full([armed("a1", "sword")], [tank("d1", 0, 6, top=0)], "roll 6; auto", start={"phase": "RollToHit"})
    assert game.pending.dice[0].save.against == 1
