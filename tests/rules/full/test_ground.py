"""Bogging, sight, and what a vehicle may hit."""

import pytest

from afteraction.model.commands import BreakOff, Counterattack
from afteraction.model.events import RangesMeasured, TeamBogged
from tests.rules.full.tables import armed, asked, dice, ending, full
from tests.rules.rulings import area, at, events, rollers, status
from tests.support import breach, gun, rifles, tank


def through(kind, moves="", mover=tank, **more):
    """The ground begins 2 cm ahead of a tank, and ends short of the enemy."""
    terrain = [area(kind, -9, 5, 9, 7)]
    return full([mover("a1")], [rifles("d1", 0, 11)], f"charge a1 d1; {moves}", terrain=terrain, **more)


@pytest.mark.parametrize(("kind", "skill", "needs"), [("difficult", "conscript", 2), ("very-difficult", "veteran", 3)])
def test_a_vehicle_tests_to_cross_rough_ground(kind, skill, needs):
    game = through(kind, att={"skill": skill})
    assert (asked(game), dice(game)) == ("bog", [("a1", needs)])
    assert asked(through(kind, bogging=False)) == asked(through(kind, mover=rifles)) == "charge"


@pytest.mark.parametrize("die", ["1", "fail"])
def test_one_that_fails_sticks_where_it_met_the_ground_and_does_not_roll(die):
    game = through("difficult", f"roll {die}; done")
    assert (status(game, "a1"), events(game, TeamBogged)[0].rule) == ("bogged", "terrain.bog")
    assert game.state.team("a1").base.y == pytest.approx(20_000, abs=600)
    assert asked(game) == "motivation"


def test_a_vehicle_tests_once_a_round():
    game = through("difficult", "roll 2; done")
    assert (asked(game), at(game, "a1")) == ("hit", (0, 6.4))
    game.play("roll 1\nroll 6\ncounterattack\ndone\nroll 1\ncounterattack\ndone")
    assert (game.state.round, asked(game)) == (3, "bog")


def into_a_wood(moves=""):
    return full([tank("a1")], [rifles("d1", 0, 8)], f"auto; {moves}", terrain=[area("difficult", -9, 7, 9, 15)])


def test_a_vehicle_tests_to_fight_an_enemy_in_rough_ground():
    assert [asked(into_a_wood(moves)) for moves in ("", "roll 2", "roll 1")] == ["bog", "hit", "motivation"]


def test_a_correction_can_take_the_cause_of_the_test_away():
    assert asked(into_a_wood("! place d1 5,4 # it was outside")) == "hit"
    assert asked(through("difficult", "! set a1 bailed # by a mine")) == "charge"
    assert asked(through("difficult", "! place a1 0,6.3 # nudged")) == "bog"


@pytest.mark.parametrize(("revision", "place"), [(1, "0,30"), (2, "0,28")])
def test_a_vehicle_that_bogs_as_it_breaks_off_is_caught(revision, place):
    moves = f"roll 1; break-off; move d1 to {place}; roll 1; done"
    terrain = [area("difficult", -9, 12, 9, 15)]
    game = full([rifles("a1")], [tank("d1", 0, 8)], moves, terrain=terrain, tank_terror=False, revision=revision)
    assert status(game, "d1") == "wrecked"


def test_sticking_far_from_the_enemy_is_no_way_to_win():
    terrain = [area("difficult", -9, -9, 9, 1)]
    game = full(
        [tank("a1")], [rifles("d1", 0, 14)], "charge a1 d1; roll 1; ! place d1 0,20 # why; done", terrain=terrain
    )
    assert ending(game) == ("win.check", None)


ROLLING = {"phase": "RollToHit"}
SHED = area("building", -9, 2.5, 9, 4.5)


def test_a_building_between_two_teams_stops_the_roll():
    teams = [rifles("a1"), rifles("a2", 20)], [rifles("d1", 0, 7), rifles("d2", 20, 7)]
    game = full(*teams, terrain=[SHED], start=ROLLING)
    assert (rollers(game), breach(game, "roll a1=6 a2=6").rule) == (["a2"], "hit.sight")
    assert rollers(full(*teams, terrain=[SHED], start=ROLLING, sight=False)) == ["a1", "a2"]


def test_a_team_out_of_sight_is_not_hit():
    game = full([rifles("a1")], [rifles("d1", 0, 7), rifles("d2", 6, 0)], "roll 6", terrain=[SHED], start=ROLLING)
    assert breach(game, "allocate d1").rule == "hit.sight"
    game.submit(breach(game, "allocate d1").alternative)
    assert (status(game, "d1"), status(game, "d2")) == ("active", "removed")


def test_a_friend_does_not_block_sight():
    assert rollers(full([rifles("a1"), rifles("a2", 0, 3.2)], [rifles("d1", 0, 6.4)], start=ROLLING)) == ["a1", "a2"]


def at_a_house(openings, attackers=None, **more):
    house = area("building", -9, 1.6, 9, 12) | ({} if openings is None else {"openings": openings})
    attackers = attackers or [rifles("a1", -2.5), rifles("a2", 2.5)]
    return full(attackers, [rifles("d1", 0, 4)], terrain=[house], start=ROLLING, **more)


@pytest.mark.parametrize(
    ("openings", "barred"),
    [
        (None, []),
        ([[[-5, 1.6], [5, 1.6]]], []),
        ([[[-4, 1.6], [4, 1.6]]], ["opening-full"]),
        ([[[-4, 1.6], [-3, 1.6]]], ["no-opening"]),
        ([], ["no-opening", "no-opening"]),
    ],
)
def test_infantry_fights_into_a_building_at_an_opening_one_team_to_a_base_width(openings, barred):
    assert [ban.reason for ban in events(at_a_house(openings), RangesMeasured)[0].barred] == barred
    assert rollers(at_a_house(openings, sight=False)) == ["a1", "a2"]


def test_a_tank_needs_no_opening():
    assert rollers(at_a_house([], [tank("a1", 0, -1.4)])) == ["a1"]


def test_in_revision_1_by_default_nobody_counterattacks_through_a_blank_wall():
    house = area("building", -9, 1.6, 9, 12) | {"openings": []}
    game = full([rifles("a1")], [rifles("d1", 0, 3.2)], "auto; auto", terrain=[house], revision=1)
    assert game.state.breaking_off == ("def",)


def test_by_default_a_side_that_could_neither_move_nor_roll_breaks_off_in_revision_1():
    def response(**options):
        # d1 is walled in by its own gun, so it cannot close the gap to the house.
        defenders = [rifles("d1", 0, -3.3), gun("d2", 0, -0.1, base="medium")]
        terrain = [area("building", -9, 1.6, 9, 12) | {"openings": []}]
        terrain += [area("impassable", -9, -9, -2.5, 1.5), area("impassable", 2.5, -9, 9, 1.5)]
        terrain += [area("impassable", -2.4, -9, 2.4, -4.9)]
        game = full([rifles("a1", 0, 4)], defenders, terrain=terrain, start={"phase": "CheckWin"}, **options)
        return game.pending.default

    assert (response(revision=1), response(revision=1, sight=False)) == (BreakOff(), Counterattack(("def",)))


def test_a_vehicle_does_not_roll_against_a_tank_alone():
    teams = [tank("a1"), rifles("a2", 5)], [tank("d1", 0, 6)]
    game = full(*teams, start=ROLLING)
    assert (rollers(game), breach(game, "roll a1=6 a2=6").rule) == (["a2"], "hit.tanks")
    assert rollers(full(*teams, start=ROLLING, hit_tanks=False)) == ["a1", "a2"]


@pytest.mark.parametrize("hit_reach", ["scorer", "any"])
def test_a_vehicles_hit_goes_on_anything_but_a_tank(hit_reach):
    teams = [tank("a1")], [tank("d1", 0, 6), armed("d2", "half-track", 4, 0)]
    game = full(*teams, "roll 6", start=ROLLING, hit_reach=hit_reach)
    assert breach(game, "allocate d1").rule == "hit.tanks"
    game.play("allocate d2")
    assert rollers(game) == ["d2"]
