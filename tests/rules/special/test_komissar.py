import pytest

from afteraction import commands as c
from tests.rules.full.tables import asked, full
from tests.rules.rulings import status
from tests.support import breach, gun, platoon, rifles, tank


def komissar(x=0, y=9.2):
    return rifles("k", x, y, special=["komissar"])


def failed(moves="", more=(), leader=None, **options):
    """A tank has missed, and the test to counterattack has failed. d1 and d2 are beside the Komissar."""
    defenders = [rifles("d1", 0, 6), rifles("d2", 6, 9.2), leader or komissar(), *more]
    return full([tank("a1")], defenders, f"roll 1; {moves}", start={"phase": "Motivation"}, **options)


def victims(game):
    return [choice.team for choice in game.pending.choices if isinstance(choice, c.Sacrifice)]


def test_a_team_may_be_destroyed_to_roll_again():
    game = failed("sacrifice d2; roll 4")
    assert (game.state.passed, status(game, "d2"), status(game, "k")) == (("def",), "removed", "active")
    assert asked(failed(special_rules=False)) == asked(failed(leader=rifles("k", 0, 9.2))) == "respond"


@pytest.mark.parametrize(("die", "left"), [(1, "removed"), (2, "active"), ("fail", "active")])
def test_a_1_destroys_the_komissar_too_and_there_is_no_third_die(die, left):
    game = failed(f"sacrifice d2; roll {die}")
    assert (status(game, "k"), asked(game), game.state.passed) == (left, "respond", ())


def test_the_owner_may_decline():
    assert [asked(failed(move)) for move in ("done", "break-off")] == ["respond", "withdraw"]


@pytest.mark.parametrize(("skill", "reach"), [("conscript", 5), ("trained", 10), ("veteran", 15)])
def test_the_victim_is_within_command_distance(skill, reach):
    game = failed(more=[gun("near", 0, 13.3 + reach), rifles("far", -5.1 - reach, 9.2)], dfn={"skill": skill})
    assert (victims(game), breach(game, "sacrifice far").rule) == (["d1", "d2", "near"], "special.komissar")


def test_he_spares_himself_vehicles_warriors_independent_teams_and_other_platoons():
    more = [tank("v", -5, 9), rifles("w", 0, 13, warrior=True), rifles("i", 6, 13, independent=True)]
    game = failed(more=more, others=[platoon("two", "Blue", [rifles("t1", 6, 5)])])
    assert victims(game) == ["d1", "d2"]
    assert {breach(game, f"sacrifice {name}").rule for name in ("k", "v", "w", "i", "t1")} == {"special.komissar"}


def test_he_must_be_in_the_fight_to_force_a_counterattack():
    assert asked(failed(more=[rifles("d3", 46)], leader=komissar(40, 0))) == "respond"


def test_he_comes_after_any_other_re_roll_and_his_die_serves_his_platoon_alone():
    more = {"dfn": {"special": ["company-command"]}, "others": [platoon("two", "Blue", [rifles("t1", -9)])]}
    assert asked(failed(**more)) == "motivation"
    assert failed("roll 1; sacrifice d2; roll 6", **more).state.passed == ("def",)


def test_he_forces_a_morale_test_from_anywhere():
    defenders = [rifles("d1", 0, 6), rifles("d2", 46), komissar(40, 0)]
    game = full([rifles("a1")], defenders, "roll 6; auto; done; roll 1; auto; roll 6", dfn={"lost": 2})
    assert (asked(game), status(game, "d2"), status(game, "k")) == (None, "removed", "active")


def test_he_is_no_help_against_tank_terror():
    assert asked(full([rifles("a1"), komissar(6, 0)], [tank("d1", 0, 8)], "roll 1")) is None


def test_by_default_nobody_dies_for_a_counterattack_that_could_do_no_harm():
    def default(top):
        teams = [tank("a1", top=top)], [rifles("d1", 0, 6), komissar()]
        return full(*teams, "roll 1", start={"phase": "Motivation"}).pending.default

    assert (default(top=1), default(top=2)) == (c.Sacrifice("d1"), c.Done())


def test_a_correction_can_take_the_offer_away():
    assert asked(failed("! set k removed # shot earlier")) == "respond"
