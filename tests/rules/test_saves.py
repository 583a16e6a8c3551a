"""What hits do, and what is left on the table."""

import pytest

from afteraction import commands as c
from afteraction.model.events import HitsResolved, TeamDestroyed
from tests.rules.rulings import area, at, cited, events, fight, on_turned_tables, rollers, status, wall
from tests.support import breach, gun, rifles, tank, team, truck


def hit(scorers, target, moves="", **more):
    """Each scorer has put a hit on `target`."""
    start = {"phase": "Allocate", "assaulting": ["att"], "hits": [scorer["id"] for scorer in scorers]}
    return fight(scorers, [target], f"auto;{moves}", start=start, **more)


@pytest.mark.parametrize("target", [rifles("d1"), gun("d1"), truck("d1"), team("d1", "tank", 0, 0)])
def test_a_team_without_armour_has_no_save_and_is_removed(target):
    game = hit([rifles("a1", 6)], target)
    assert status(game, "d1") == "removed"
    assert [event.rule for event in events(game, HitsResolved | TeamDestroyed)] == ["save.none", "mark.remove"]


@pytest.mark.parametrize(("die", "result"), [(1, "wrecked"), (2, "wrecked"), (3, "bailed"), (4, "active")])
def test_a_die_plus_top_armour_is_set_against_tank_assault(die, result):
    game = hit([rifles("a1", 6, tank_assault=4)], tank("d1"), f"roll {die}")
    assert (status(game, "d1"), events(game, HitsResolved)[0].rule) == (result, "save.top-armour")


@pytest.mark.parametrize(("die", "result"), [(1, "bailed"), (2, "active")])
def test_tank_assault_is_two_unless_stated(die, result):
    assert status(hit([rifles("a1", 6)], tank("d1"), f"roll {die}"), "d1") == result


@pytest.mark.parametrize("roll", ["roll 1 1", "roll destroyed"])
def test_a_save_takes_one_die_and_a_result_that_a_die_could_give(roll):
    assert breach(hit([rifles("a1", 6)], tank("d1")), roll).rule == "save.top-armour"


def test_destroyed_armour_stays_as_a_wreck():
    game = hit([rifles("a1", 6, tank_assault=4)], tank("d1"), "roll destroyed")
    assert events(game, TeamDestroyed)[0].rule == "mark.wreck"
    assert breach(game, "move a1 to 0,0").facts["other"] == "d1"


@pytest.mark.parametrize("scorer", [gun("a1", 6, rof=2), gun("a1", 6, rof=1, kind="man-packed")])
def test_a_quick_firing_or_man_packed_gun_chooses_its_weapon(scorer):
    assert hit([scorer], tank("d1"), "anti-tank a1").pending.dice[0].save.plate == "side"
    assert hit([scorer], tank("d1"), "done").pending.dice[0].save.plate == "top"


@pytest.mark.parametrize(
    "scorer", [gun("a1", 6, rof=1), gun("a1", 6, kind="man-packed", mortar=True), gun("a1", 6, kind="tank")]
)
def test_a_slow_gun_a_mortar_or_a_tank_is_told_why_it_has_no_choice(scorer):
    game = hit([scorer], tank("d1"))
    assert game.pending.purpose == "save"
    assert cited(game, "anti-tank a1") == ["sequence", "save.anti-tank"]


def test_a_mortar_gains_no_choice_from_the_gun_beside_it():
    game = hit([gun("a1", 6), gun("a2", -6, mortar=True)], tank("d1"))
    assert cited(game, "anti-tank a1 a2") == ["save.anti-tank"]


@pytest.mark.parametrize(("side", "better"), [(3, c.AntiTank(("a1",))), (9, c.Done())])
def test_by_default_a_gun_uses_the_better_weapon(side, better):
    assert hit([gun("a1", 6)], tank("d1", side=side)).pending.default == better


@pytest.mark.parametrize(
    ("option", "dice", "result"),
    [
        ("none", "roll 5", "active"),
        ("none", "roll 4; roll 4", "bailed"),
        ("none", "roll 4; roll 3", "active"),
        ("none", "roll 3; roll 4", "wrecked"),
        ("none", "roll 3; roll 3", "active"),
        ("bailed", "roll 3; roll 3", "bailed"),
        ("bailed", "roll 4; roll 3", "active"),
    ],
)
def test_anti_tank_has_its_effect_only_after_a_firepower_test(option, dice, result):
    game = hit([gun("a1", 6, anti_tank=7)], tank("d1"), f"anti-tank a1; {dice}", options={"failed_firepower": option})
    assert status(game, "d1") == result
    assert game.state.phase != "Saves"


def test_saves_come_first_then_firepower_then_the_crews():
    game = hit([rifles("a1", -6), gun("a2", 6, anti_tank=7)], tank("d1"), "anti-tank a2; roll 1 4")
    assert (game.pending.side, rollers(game)) == ("Red", ["a2"])
    assert breach(game, "roll 4 4").rule == "save.firepower"
    game.play("roll 4")
    assert (game.pending.side, game.pending.purpose) == ("Blue", "crew")
    assert breach(game, "roll 4 4").rule == "save.bailed-again"


@pytest.mark.parametrize(
    ("before", "dice", "after"),
    [
        ("bailed", "roll 3 6; roll 4", "bailed"),
        ("bailed", "roll 3 6; roll 3", "wrecked"),
        ("bailed", "roll 3 3; roll 4 3", "wrecked"),
        ("bailed", "roll 3 1", "wrecked"),
        ("active", "roll 3 3; roll 4", "bailed"),
        ("active", "roll 3 3; roll 3", "wrecked"),
        ("bogged", "roll 3 6", "bailed"),
    ],
)
def test_each_further_bail_out_costs_a_motivation_test(before, dice, after):
    game = hit([rifles("a1", 6, tank_assault=4), rifles("a2", -6, tank_assault=4)], tank("d1", status=before), dice)
    assert status(game, "d1") == after
    assert game.state.phase != "Saves"


def over_a_wall(taker, *others, terrain=None, angle=0):
    """a1 has removed d1, which stood at 0,4."""
    start = {"phase": "Allocate", "assaulting": ["att"], "hits": ["a1"]}
    terrain = [wall(2)] if terrain is None else terrain
    return fight([taker, *others], [rifles("d1", 0, 4)], "auto", start=start, terrain=terrain, angle=angle)


@on_turned_tables
@pytest.mark.parametrize("terrain", [wall(2), area("building", -9, 2, 9, 12)])
def test_by_default_a_team_takes_the_place_of_an_enemy_across_a_wall(angle, terrain):
    game = over_a_wall(rifles("a1", facing=180), terrain=[terrain], angle=angle)
    facing = game.state.team("a1").facing
    game.play("auto")
    assert (game.state.team("a1").base.centre, game.state.team("a1").facing) == (
        game.state.team("d1").base.centre,
        facing,
    )


def test_taking_a_place_is_optional():
    game = over_a_wall(rifles("a1"))
    game.play("done")
    assert at(game, "a1") == (0, 0)


def test_one_team_takes_each_place():
    game = over_a_wall(rifles("a1"), rifles("a2", 5))
    game.play("take a2 d1")
    assert breach(game, "take a1 d1").rule == "mark.take-position"


@pytest.mark.parametrize("other", [gun("a2", 6, kind="man-packed"), rifles("a2", 10.01, 0.4), rifles("a2", 6, 4)])
def test_a_gun_a_distant_team_or_one_on_the_same_side_of_the_wall_takes_no_place(other):
    assert breach(over_a_wall(rifles("a1"), other), "take a2 d1").rule == "mark.take-position"


@pytest.mark.parametrize(
    ("taker", "terrain"),
    [
        (rifles("a1"), []),
        (rifles("a1", 0, -2, base="large"), [wall(2)]),
        (tank("a1", facing=90), [area("building", -9, 2, 9, 12)]),
    ],
    ids=["open ground", "no room", "closed ground"],
)
def test_a_team_is_told_why_a_place_was_not_offered(taker, terrain):
    assert cited(over_a_wall(taker, terrain=terrain), "take a1 d1") == ["sequence", "mark.take-position"]
