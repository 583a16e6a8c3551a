"""Defensive Fire."""

import pytest

from afteraction import events as e
from tests.rules.full.tables import asked, dice, ending
from tests.rules.rulings import TOUCH, TOUCH_TANK, area, at, cited, events, rollers, status
from tests.rules.v4.tables import ROCKET, duel, fourth, rank, roll, shooter, weapon
from tests.support import gun, rifles, tank

ARMED_TANK = [weapon("gun", 2, 10, 3), weapon("hull", 2, machine_gun=True), weapon("co-ax", 3, machine_gun=True)]


def test_the_phase_comes_in_the_first_round_only_and_asks_nothing_if_nobody_can_fire():
    game = duel("done; roll 1; roll 6; counterattack; done")
    assert [event.phase for event in events(game, e.PhaseEntered)].count("DefensiveFire") == 1
    assert "fire" not in [event.decision.kind for event in events(game, e.Asked)]


@pytest.mark.parametrize(
    ("figures", "pinned", "due"),
    [
        ({"moving_rof": 2}, False, 3),
        ({}, True, 3),
        ({"moving_rof": 2}, True, 2),
        ({"moving_rof": 2, "pinned_rof": 1}, True, 1),
    ],
)
def test_fire_is_at_halted_rof_unless_pinned_down(figures, pinned, due):
    game = fourth([rifles("a1")], [shooter(rof=3, **figures)], "done; fire", dfn={"pinned": pinned})
    assert dice(game) == [("d1", 3)] * due


@pytest.mark.parametrize(
    ("move", "weapons"),
    [
        ("fire", ["hull"] * 2 + ["co-ax"] * 3),
        ("fire d1=co-ax", ["hull"] * 2 + ["co-ax"] * 3),
        ("fire d1=gun", ["gun"] * 2),
    ],
)
def test_a_vehicle_fires_its_gun_or_all_its_machine_guns_and_is_never_slowed_by_pinning(move, weapons):
    slowed = [one | {"moving_rof": 1} for one in ARMED_TANK]
    game = fourth([rifles("a1")], [tank("d1", 0, TOUCH_TANK, weapons=slowed)], f"done; {move}", dfn={"pinned": True})
    assert [die.weapon for die in game.pending.dice] == weapons


def test_fire_may_be_withheld():
    assert asked(fourth([rifles("a1")], [shooter()], "done; done")) == "hit"


@pytest.mark.parametrize(
    "second",
    [shooter("d2", 0, 12, range=5), tank("d2", 0, 12, weapons=[ROCKET], status="bailed"), shooter("d2", 20, 0)],
)
def test_a_team_out_of_range_bailed_out_or_out_of_sight_does_not_fire(second):
    game = fourth([rifles("a1")], [shooter(), second], "done", terrain=[area("building", 8, -9, 12, 9)])
    assert cited(game, "fire d2") == ["v4.fire.dice"]
    game.play("fire")
    assert rollers(game) == ["d1"]


def test_a_limited_weapon_goes_to_the_first_teams_that_want_it():
    arms = [weapon(), ROCKET | {"limited": 1}]
    defenders = [rifles("d1", 0, TOUCH_TANK, weapons=arms), rifles("d2", 9, 9, weapons=arms)]
    game = fourth([tank("a1")], defenders, "done")
    assert cited(game, "fire d1=rocket d2=rocket") == ["v4.fire.dice"]
    game.play("fire")
    assert [die.weapon for die in game.pending.dice] == ["rocket", "rifle"]


@pytest.mark.parametrize(
    ("flags", "fires"),
    [
        ({"concealed": True}, False),
        ({}, True),
        ({"concealed": True, "moved": True}, True),
        ({"concealed": True, "shot_at": "def"}, True),
    ],
)
def test_a_vehicle_does_not_fire_at_infantry_that_crept_up_on_it(flags, fires):
    game = fourth([rifles("a1", **flags)], [tank("d1", 0, 9, weapons=ARMED_TANK), shooter("d2", 15, 9)], "auto")
    if not fires:
        assert cited(game, "fire d1") == ["v4.fire.sneak"]
    game.play("fire")
    assert ("d1" in rollers(game)) == fires


@pytest.mark.parametrize(("second", "needs"), [({"concealed": True}, 4), ({}, 3), ({"hit_on": 2}, 2)])
def test_the_easiest_target_sets_the_score_and_concealment_adds_one(second, needs):
    attackers = [rifles("a1", concealed=True), rifles("a2", 0, -TOUCH, **second)]
    assert dice(fourth(attackers, [shooter()], "done; fire")) == [("d1", needs)]


def test_the_side_that_shot_places_its_hits_evenly_on_assaulting_teams():
    attackers = [rifles("a1"), tank("a2", 5, -1.4), rifles("a3", 0, -9)]
    game = fourth(attackers, [shooter(x=2, rof=3)], "done; fire; roll 6 6 6")
    assert (game.pending.kind, game.pending.side) == ("allocate", "Blue")
    assert [target.team for target in game.pending.default.targets].count("a1") == 2
    assert cited(game, "allocate a1 a1 a1") == cited(game, "allocate a1 a2 a3") == ["v4.fire.score"]
    game.play("allocate a2 a2 a1")
    assert rollers(game) == ["a2", "a2", "a1"]


@pytest.mark.parametrize(
    ("target", "needs"), [(rifles("a1"), 3), (gun("a1", base="medium"), 4), (rifles("a1", save="5+"), 5)]
)
def test_an_unarmoured_team_rolls_its_save(target, needs):
    for face, left in ((needs, "active"), (needs - 1, "removed")):
        game = fourth([target], [shooter()], "done; fire; roll 6; auto")
        assert cited(game, "roll 6 6") == ["v4.fire.save"]
        game.play(f"roll {face}")
        assert status(game, "a1") == left


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ("roll 5", "active"),
        ("roll 4; roll 4", "bailed"),
        ("roll 4; roll 3", "active"),
        ("roll 3; roll 4", "wrecked"),
        ("roll 3; roll 3", "bailed"),
    ],
)
def test_armour_adds_a_die_to_its_side_and_firepower_settles_the_rest(rolls, left):
    game = fourth([tank("a1")], [shooter(y=TOUCH_TANK, anti_tank=7, firepower=4)], f"done; fire; roll 6; {rolls}")
    assert (status(game, "a1"), game.state.phase) == (left, "RollToHit" if left == "active" else "Ended")


def under_fire(teams, hits, **more):
    defenders = [shooter(rof=hits), *rank("d", teams, TOUCH)[1:]]
    return fourth(rank("a", teams), defenders, f"done; fire; {roll(6, hits)}; {roll(6, hits)}", **more)


@pytest.mark.parametrize(
    ("teams", "hits", "stopped"), [(2, 4, False), (2, 5, True), (11, 5, True), (12, 7, False), (12, 8, True)]
)
def test_five_saved_hits_stop_and_pin_a_platoon_and_eight_a_large_one(teams, hits, stopped):
    state = under_fire(teams, hits).state
    assert (state.phase, state.pinned, state.winner) == (
        ("Ended", ("att",), None) if stopped else ("RollToHit", (), None)
    )


@pytest.mark.parametrize(
    ("saves", "phase"), [("6 6 6 6 1; roll 6", "RollToHit"), ("1 1 1 1 1; roll 6 6 6 6 6", "Ended")]
)
def test_armour_stops_for_two_losses_and_never_for_hits(saves, phase):
    tanks = [tank(f"a{number + 1}", 5.5 * number) for number in range(3)]
    defenders = [shooter(y=TOUCH_TANK, rof=5, anti_tank=6), *rank("d", 3, TOUCH_TANK)[1:]]
    game = fourth(tanks, defenders, f"done; fire; {roll(6, 5)}; roll {saves}")
    assert (game.state.phase, game.state.pinned) == (phase, ())


def test_fire_that_leaves_nobody_in_contact_ends_the_assault_even_for_banzai():
    column = [rifles("a1"), rifles("a2", 0, -TOUCH)]
    game = fourth(column, [shooter()], "done; fire; roll 6; allocate a1; roll 1", att={"special": ["banzai"]})
    assert (ending(game), game.state.pinned) == (("v4.fire.fall-back", None), ())


def test_contact_is_judged_after_the_losses_to_fire():
    attackers = [rifles("a1"), rifles("a2", 0, -TOUCH), rifles("a3", 9)]
    game = fourth(attackers, [shooter(), rifles("d2", 9, TOUCH)], "done; fire; roll 6; allocate a1; roll 1")
    assert (rollers(game), "a2" in game.state.assaulting) == (["a3"], True)


def test_a_stopped_team_goes_back_no_farther_than_where_it_began():
    game = fourth([rifles("a1")], [shooter(y=6, rof=5)], f"auto; fire; {roll(6, 5)}; {roll(6, 5)}")
    assert at(game, "a1") == (0, 0)


def test_banzai_is_pinned_but_never_turned_back_and_saves_on_four():
    game = under_fire(2, 5, att={"special": ["banzai"]})
    assert (game.state.phase, game.state.pinned, rollers(game)) == ("RollToHit", ("att",), ["a1", "a2"])
    assert {thrown.die.needs for thrown in events(game, e.DiceRolled)[-1].dice} == {4}


@pytest.mark.parametrize(("again", "left"), [(3, "active"), (2, "removed")])
def test_a_hit_by_flame_pins_without_stopping_and_a_passed_save_is_rolled_again(again, left):
    defenders = [shooter(flame=True), rifles("d2", 5.5, TOUCH)]
    game = fourth(rank("a", 2), defenders, f"done; fire; roll 6; allocate a1; roll 6; roll {again}")
    assert (status(game, "a1"), game.state.phase) == (left, "RollToHit")
    assert [event.rule for event in events(game, e.PlatoonPinned)] == ["v4.special.flame"]


def test_flame_strikes_top_armour():
    game = fourth([tank("a1", side=9)], [shooter(y=TOUCH_TANK, flame=True)], "done; fire; roll 6; roll 1; roll 6")
    assert status(game, "a1") == "bailed"


def test_weapons_of_one_name_keep_to_the_lowest_limit_whichever_team_comes_first():
    game = fourth([rifles("a1")], [shooter(limited=1), shooter("d2", 9, 9)], "done")
    assert cited(game, "fire d1 d2") == cited(game, "fire d2 d1") == ["v4.fire.dice"]
    game.play("fire")
    assert rollers(game) == ["d1"]
