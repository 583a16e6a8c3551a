"""Who may launch an assault, and Tank Terror."""

import pytest

from afteraction import audit
from afteraction.model.events import ChargeOpened
from tests.rules.full.tables import armed, asked, dice, duel, ending, full
from tests.rules.rulings import at, events, status
from tests.support import breach, rifles, tank, team

unable = pytest.mark.parametrize("platoon", [{"pinned": True}, {"at_the_double": True}])


@unable
def test_a_platoon_that_is_pinned_or_doubled_cannot_launch(platoon):
    game = duel(att=platoon)
    assert breach(game, "charge a1 d1").rule == "launch.able"
    game.submit(breach(game, "charge a1 d1").alternative)
    assert ending(game) == ("launch.able", None)
    assert asked(duel("auto", att=platoon, launch=False)) == "hit"


@unable
def test_a_ruling_lets_such_a_charge_stand(platoon):
    game = duel("! charge a1 d1 # it had rallied; done", att=platoon)
    assert (dice(game), audit(game.log_bytes()).clean) == ([("a1", 4)], True)


def test_the_tanks_of_a_pinned_platoon_assault_without_its_infantry():
    game = full([tank("a1"), rifles("a2", 6)], [rifles("d1", 0, 8)], att={"pinned": True})
    assert (game.state.assaulting, breach(game, "charge a2 d1").rule) == (("a1",), "launch.able")


def test_an_armoured_transport_does_not_let_pinned_infantry_launch():
    game = full([rifles("a1"), armed("a2", "half-track", 8)], [rifles("d1", 0, 6)], "done", att={"pinned": True})
    assert ending(game) == ("launch.able", None)


def test_tanks_that_moved_at_the_double_cannot_launch():
    assert ending(full([tank("a1")], [rifles("d1", 0, 8)], "done", att={"at_the_double": True}))[0] == "launch.able"


def test_a_pinned_platoon_may_counterattack():
    assert dice(duel("roll 1; counterattack; done", dfn={"pinned": True})) == [("d1", 4)]


@pytest.mark.parametrize("other", [team("a2", "tank", 6, 0), rifles("a2", 6, independent=True)])
def test_unarmoured_vehicles_and_independent_teams_are_non_assaulting(other):
    game = full([rifles("a1"), other], [rifles("d1", 0, 8)])
    assert (events(game, ChargeOpened)[0].unable, breach(game, "charge a2 d1").rule) == (("a2",), "launch.able")
    assert full([rifles("a1"), other], [rifles("d1", 0, 8)], launch=False).state.assaulting == ("a1", "a2")


def test_a_warrior_assaults():
    assert full([rifles("a1", independent=True, warrior=True)], [rifles("d1", 0, 6)]).state.assaulting == ("a1",)


def against_a_tank(moves="", **more):
    return full([rifles("a1"), rifles("a2", -6)], [tank("d1", 0, 8)], moves, **more)


def test_infantry_that_could_contact_a_tank_tests_first():
    assert (asked(against_a_tank()), dice(against_a_tank())) == ("terror", [("Red", 4)])
    assert asked(against_a_tank("roll 4")) == asked(against_a_tank(tank_terror=False)) == "charge"


@pytest.mark.parametrize("die", ["3", "fail", "att=3"])
def test_a_failed_test_ends_the_assault_unfought(die):
    game = against_a_tank(f"roll {die}")
    assert (ending(game), at(game, "a1"), game.state.pinned) == (("terror.test", None), (0, 0), ())


@pytest.mark.parametrize(
    ("attackers", "enemy"),
    [
        ([rifles("a1")], tank("d2", 8, 6, status="bailed")),
        ([rifles("a1")], tank("d2", 18, 6)),
        ([rifles("a1")], team("d2", "tank", 8, 6)),
        ([rifles("a1")], armed("d2", "half-track", 8, 6)),
        ([rifles("a1"), tank("a2", -8)], tank("d2", 8, 6)),
    ],
    ids=["disabled", "out of reach", "unarmoured", "a Transport", "with a tank of its own"],
)
def test_there_is_no_test_otherwise(attackers, enemy):
    assert asked(full(attackers, [rifles("d1", 0, 6), enemy])) == "charge"


def test_a_charge_without_the_test_is_a_breach_that_a_ruling_can_excuse():
    game = against_a_tank()
    assert breach(game, "charge a1 d1").rule == "terror.test"
    game.play("! charge a1 d1 # both forgot")
    assert (asked(game), at(game, "a1")) == ("charge", (0, 3.4))


def test_a_correction_can_take_the_cause_of_the_test_away():
    assert asked(against_a_tank("! set d1 bailed # last turn")) == "charge"


def test_a_loss_corrected_in_before_a_failed_test_counts_for_morale():
    game = against_a_tank("! set a2 removed # a mine; roll 1", att={"lost": 1})
    assert (asked(game), status(game, "a1")) == ("morale", "active")


def test_a_start_at_the_charge_is_past_the_test():
    assert asked(against_a_tank(start={"phase": "ChargeIntoContact"})) == "charge"
