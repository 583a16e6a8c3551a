"""Defensive Fire."""

import pytest

from afteraction import audit
from afteraction.model.events import FireChecked, FireDeclared, FireOpened, TeamMoved
from afteraction.rules.v3.reasons import REASONS
from tests.rules.full.tables import FIVE_HITS, armed, asked, dice, ending, full, into_an_hmg
from tests.rules.rulings import area, at, events, refusal, rollers, status
from tests.support import breach, gun, platoon, rifles, tank, truck

UNDER_FIRE = {"phase": "DefensiveFire"}


def facing(defenders, moves="", attackers=None, **more):
    """The charge is closed where the teams stand."""
    return full(attackers or [rifles("a1")], defenders, moves, start=UNDER_FIRE, **more)


def shots(game):
    return [(shot.weapon, shot.dice, shot.needs) for shot in events(game, FireDeclared)[-1].shots]


def test_the_opening_charge_is_shot_at_and_no_counterattack_is():
    teams = [armed("a1", "rifle")], [armed("d1", "rifle", 0, 6)]
    assert (asked(full(*teams, "auto")), asked(full(*teams, "auto", defensive_fire=False))) == ("fire", "hit")
    assert asked(full(*teams, "auto; done; roll 1; counterattack; done")) == "hit"


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (armed("d2", "smg", 15.1), "no-target"),
        (armed("d2", "rifle", -12), "no-target"),
        (armed("d2", "rifle", 25.1), "not-a-shooter"),
        (armed("d2", "light-tank", 10, status="bailed"), "not-a-shooter"),
        (armed("d2", "hmg", 10, mortar=True), "unarmed"),
    ],
    ids=["out of range", "out of sight", "too far", "disabled", "mortar"],
)
def test_a_team_that_may_not_shoot_is_refused_with_a_legal_order(other, reason):
    game = facing([armed("d1", "rifle", 0, 3.2), other], terrain=[area("building", -8, -9, -4, 9)])
    refused = breach(game, "fire d1 d2")
    assert (refused.rule, events(game, FireOpened)[0].shooters) == ("fire.who", ("d1",))
    assert refused.message == REASONS[reason].format(team="d2")
    game.submit(refused.alternative)
    assert rollers(game) == ["d1"]


def test_the_limits_of_range_are_included_and_a_weapon_with_no_range_reaches_the_farthest():
    assert events(facing([armed("d1", "smg", 15), gun("d2", -24.1)]), FireOpened)[0].shooters == ("d1", "d2")


def test_without_the_rule_of_sight_a_building_shields_nobody():
    assert asked(facing([armed("d1", "rifle", -12)], terrain=[area("building", -8, -9, -4, 9)], sight=False)) == "fire"


@pytest.mark.parametrize(("window", "shooters"), [([[-2, 6], [2, 6]], ("d1",)), ([[-2, 14], [2, 14]], ())])
def test_a_team_in_a_building_shoots_through_its_openings(window, shooters):
    house = area("building", -9, 6, 9, 14) | {"openings": [window]}
    assert events(facing([armed("d1", "rifle", 0, 9)], terrain=[house]), FireOpened)[0].shooters == shooters


@pytest.mark.parametrize(
    ("how", "surprised"),
    [
        ({"concealed": True}, True),
        ({}, False),
        ({"concealed": True, "moved": True}, False),
        ({"concealed": True, "shot_at": "def"}, False),
    ],
)
def test_infantry_that_creeps_up_on_a_tank_silences_it(how, surprised):
    game = full([rifles("a1", **how)], [armed("d1", "medium-tank", 0, 8)], "roll 6; auto")
    assert asked(game) == ("hit" if surprised else "fire")


def test_a_ruling_lets_a_disabled_tank_shoot():
    game = facing([armed("d1", "rifle", 0, 3.2), armed("d2", "light-tank", 10, status="bogged")], "! fire d2 # agreed")
    assert (set(rollers(game)), audit(game.log_bytes()).clean) == ({"d2"}, True)


def test_a_team_fires_once():
    assert breach(facing([armed("d1", "rifle", 0, 4)]), "fire d1 d1").rule == "fire.dice"


@pytest.mark.parametrize(
    ("revision", "profile", "steady", "pinned"),
    [
        (1, "rifle", (1, 3), (1, 4)),
        (1, "mg", (3, 3), (1, 3)),
        (1, "hmg", (6, 3), (2, 3)),
        (1, "half-track", (3, 3), (3, 3)),
        (2, "rifle", (1, 3), (1, 4)),
        (2, "mg", (3, 3), (2, 3)),
        (2, "hmg", (6, 3), (3, 3)),
        (2, "half-track", (3, 3), (3, 3)),
    ],
)
def test_dice_equal_rof_unless_the_platoon_is_pinned(revision, profile, steady, pinned):
    shooter = [armed("d1", profile, 0, 6)]
    fired = [facing(shooter, "fire", dfn={"pinned": down}, revision=revision) for down in (False, True)]
    assert [shots(game)[0][1:] for game in fired] == [steady, pinned]


@pytest.mark.parametrize(
    ("order", "fired"),
    [
        ("fire d1=medium-gun", [("medium gun", 2, 3), ("co-ax MG", 1, 3), ("hull MG", 1, 3)]),
        ("fire d1=hull-mg", [("hull MG", 3, 3), ("co-ax MG", 1, 3)]),
    ],
)
def test_a_vehicle_fires_one_weapon_in_full_and_its_other_machine_guns_once(order, fired):
    assert shots(facing([armed("d1", "medium-tank", 0, 6)], order)) == fired


def test_by_default_a_tank_turns_its_gun_on_armour():
    assert shots(facing([armed("d1", "light-tank", 0, 8)], "auto", [tank("a1")]))[0][0] == "light gun"


def test_a_wrong_number_of_dice_cannot_be_let_stand():
    refused = refusal(into_an_hmg(), "roll 6 6")
    assert (refused.breach.rule, refused.rulable) == ("fire.dice", False)


@pytest.mark.parametrize(("skill", "needs"), [("conscript", 2), ("trained", 3), ("veteran", 4)])
@pytest.mark.parametrize("concealed", [False, True])
def test_the_score_is_set_by_the_targets_skill_and_concealment(skill, needs, concealed):
    game = facing([armed("d1", "rifle", 0, 6)], "fire", [rifles("a1", concealed=concealed)], att={"skill": skill})
    assert dice(game) == [("d1", needs + concealed)]


def test_the_targets_owner_spreads_the_hits_among_those_that_the_weapon_could_reach():
    attackers = [rifles("a1"), rifles("a2", 6), rifles("a3", 18)]
    game = facing([armed("d1", "smg", 0, 6)], "fire; roll hit 3 miss", attackers)
    assert game.pending.side == "Red"
    assert [breach(game, f"allocate a1 {other}").rule for other in ("a3", "a1")] == ["fire.score", "allocate.even"]


@pytest.mark.parametrize(("target", "needs"), [(rifles("a1"), 3), (gun("a1"), 5), (truck("a1"), 5)])
def test_the_unarmoured_have_a_save(target, needs):
    for face, left in ((needs, "active"), (needs - 1, "removed")):
        game = facing([armed("d1", "rifle", 0, 6)], f"fire; roll 6; auto; roll {face}", [target], launch=False)
        assert status(game, "a1") == left


@pytest.mark.parametrize(
    ("rolls", "left"),
    [
        ("5", "active"),
        ("4; roll 4", "bailed"),
        ("4; roll 3", "active"),
        ("3; roll 4", "wrecked"),
        ("3; roll 3", "bailed"),
    ],
)
def test_armour_saves_with_its_side_whatever_the_option_for_assaults(rolls, left):
    moves = f"fire; roll 6 1 1; auto; roll {rolls}"
    game = facing([armed("d1", "light-gun", 0, 8)], moves, [tank("a1")], failed_firepower="none")
    assert status(game, "a1") == left
    assert "fire.save" in {getattr(moment.event, "rule", None) for moment in game.history.moments()}


def test_five_hits_though_saved_pin_the_platoon_and_send_it_back():
    game = into_an_hmg(FIVE_HITS)
    assert (ending(game), game.state.pinned) == (("fire.fall-back", None), ("att",))
    assert at(game, "a1") == (0, 3.7)


def test_four_hits_do_not_and_are_not_hits_of_the_assault():
    game = into_an_hmg("roll 6 6 6 6 1 1; auto; roll 6 6 6 6; roll 1")
    assert (asked(game), game.state.pinned) == ("respond", ())


def test_no_team_goes_back_past_where_it_began():
    game = full([rifles("a1")], [armed("d1", "hmg", 0, 6)], f"auto; fire; {FIVE_HITS}")
    assert (at(game, "a1"), events(game, TeamMoved)[0].rule) == ((0, 0), "fire.fall-back")


@pytest.mark.parametrize(("tanks", "lost", "stopped"), [(3, 1, False), (3, 2, True), (1, 1, True)])
def test_armour_is_stopped_by_two_losses_or_all(tanks, lost, stopped):
    moves = f"fire; roll {'6 ' * lost}{'1 ' * (3 - lost)}; auto; roll {'1 ' * lost}; roll {'1 ' * lost}"
    game = facing([gun("d1", 0, 8)], moves, [tank(f"a{n}", 4 * n) for n in range(tanks)])
    assert (events(game, FireChecked)[0].stopped, game.state.pinned) == (stopped, ())


def test_five_hits_do_not_stop_armour():
    assert asked(facing([armed("d1", "hmg", 0, 6)], f"fire; {FIVE_HITS}", [tank("a1")])) == "hit"


def test_losing_every_team_stops_the_charge():
    assert ending(into_an_hmg("roll 6 1 1 1 1 1; auto; roll 1")) == ("fire.fall-back", None)


def test_losing_the_only_team_near_the_enemy_is_no_way_to_win():
    moves = "fire; roll 6; allocate a1; roll 1"
    assert ending(facing([armed("d1", "rifle", 0, 4)], moves, [rifles("a1"), rifles("a2", 0, -12)])) == (
        "win.check",
        None,
    )


def test_a_correction_counts_the_declared_dice_again():
    others = [platoon("two", "Blue", [armed("t1", "rifle", 8), armed("t2", "rifle", -8)])]
    game = facing([armed("d1", "mg", 0, 6)], "fire d1 t1; ! set d1 removed # shot earlier", others=others)
    assert rollers(game) == ["t1"]
    game.play("! place t1 40,0 # misplaced")
    assert asked(game) == "hit"


def test_an_undo_takes_back_the_order_to_fire_and_a_ruling_its_dice():
    assert asked(into_an_hmg("undo")) == "fire"
    game = into_an_hmg("roll 6 1 1 1 1 1")
    assert breach(game, "undo").rule == "undo.dice"
    game.play("! undo # cocked")
    assert game.state == into_an_hmg().state
