"""Re-rolls, Independent teams, the Breakthrough and morale."""

import pytest

from afteraction import commands as c
from afteraction.model.events import FireOpened, MoraleChecked, RetryOffered
from tests.rules.full.tables import FIVE_HITS, armed, asked, dice, duel, ending, full
from tests.rules.rulings import events, rollers, status, wall
from tests.support import breach, platoon, rifles, tank, truck


def three_platoons(moves, **options):
    """A tank has missed, so they test: `def` on 4+ with a re-roll, `brave` on 3+ and `shy` on 5+."""
    others = [
        platoon("brave", "Blue", [rifles("b1", 9)], motivation="fearless"),
        platoon("shy", "Blue", [rifles("s1", -9)], motivation="reluctant"),
    ]
    defenders, start = [rifles("d1", 0, 6, special=["company-command"])], {"phase": "Motivation"}
    return full([tank("a1")], defenders, moves, others, start=start, **options)


@pytest.mark.parametrize(("die", "passed"), [(1, ("brave",)), (4, ("def", "brave")), (5, ("def", "brave", "shy"))])
def test_the_one_re_roll_serves_all_that_failed_and_a_pass_stands(die, passed):
    game = three_platoons(f"roll 3; roll {die}")
    assert (asked(game), game.state.passed) == ("respond", passed)
    assert events(game, RetryOffered)[0].rule == "motivation.re-roll"


def test_there_is_no_re_roll_if_its_holder_passed_or_the_option_is_off():
    assert asked(three_platoons("roll 4")) == asked(three_platoons("roll 3", re_rolls=False)) == "respond"


def test_a_player_may_break_off_without_the_re_roll():
    assert asked(three_platoons("roll 1; break-off")) == "withdraw"


def with_an_observer(moves, warrior=False, **options):
    defenders = [rifles("d1", 0, 6), rifles("d2", 6, 6, independent=True, warrior=warrior)]
    return full([rifles("a1")], defenders, f"charge a1 d1; roll 1; counterattack; {moves}", **options)


def test_an_independent_team_breaks_off_from_a_platoon_that_fights_on():
    game = with_an_observer("auto")
    assert (game.state.round, game.state.taking_part, status(game, "d2")) == (2, ("d1",), "active")
    assert status(with_an_observer("done"), "d2") == "removed"


def test_a_warrior_stays_as_does_any_team_without_the_option():
    games = with_an_observer("", warrior=True), with_an_observer("", independent_teams=False)
    assert [game.state.taking_part for game in games] == [("d1", "d2")] * 2


def test_an_independent_team_alone_cannot_counterattack():
    game = full([rifles("a1")], [rifles("d1", 0, 6, independent=True)], "roll 1")
    refused = breach(game, "counterattack")
    assert (refused.rule, refused.alternative) == ("motivation.independent", c.BreakOff())


def over_the_wall(moves="", second=None, attacker=None, **options):
    """The second line is 12 cm behind the wall that a1 has just crossed, and a third is behind that."""
    others = [
        platoon("two", "Blue", [second or armed("t1", "hmg", 0, 15.2)]),
        platoon("3rd", "Blue", [rifles("u1", 0, 28)]),
    ]
    won = "done; roll 6; allocate d1; take a1 d1; done"
    options = {"defending_range": 10} | options
    attackers = [attacker or rifles("a1")]
    return full(attackers, [rifles("d1", 0, 3.2)], f"{won}; {moves}", others, terrain=[wall(1.6)], **options)


def test_the_winner_may_charge_a_fresh_enemy_and_is_shot_at_again():
    assert over_the_wall().pending.choices == (c.Done(), c.Breakthrough())
    game = over_the_wall("breakthrough; auto")
    assert (game.state.round, asked(game)) == (2, "fire")


@pytest.mark.parametrize(
    ("moves", "more"),
    [
        ("", {"breakthrough": False}),
        ("", {"breakthrough_range": 8}),
        ("move a1 to 0,4", {}),
        ("breakthrough; auto; done; roll 6; auto", {"breakthrough_range": 20}),
    ],
    ids=["option off", "too far", "has consolidated", "a second time"],
)
def test_a_breakthrough_is_refused(moves, more):
    refused = breach(over_the_wall(moves, **more), "breakthrough")
    assert (refused.rule, refused.alternative) == ("breakthrough.assault", c.Done())


def test_a_side_that_won_by_counterattack_cannot_break_through():
    game = duel("roll 1; counterattack; roll 6; auto", others=[platoon("two", "Red", [rifles("t1", 30)])])
    assert breach(game, "breakthrough").rule == "breakthrough.assault"


def test_a_breakthrough_cannot_go_after_the_beaten_platoon():
    others = [platoon("two", "Blue", [rifles("t1", 16)])]
    moves = "done; roll 6; allocate d1; breakthrough"
    game = full([rifles("a1")], [rifles("d1", 0, 3.2), rifles("d2", -16)], moves, others, breakthrough_range=20)
    assert breach(game, "charge a1 d2").rule == "breakthrough.assault"


def test_pinned_infantry_stays_out_of_its_tanks_breakthrough():
    attackers, others = [tank("a1"), rifles("a2", 6)], [platoon("two", "Blue", [rifles("t1", -16)])]
    moves, more = "done; roll 6; auto; breakthrough", {"att": {"pinned": True}, "breakthrough_range": 20}
    assert full(attackers, [rifles("d1", 0, 4.6)], moves, others, **more).state.assaulting == ("a1",)


def test_a_breakthrough_that_is_stopped_leaves_the_first_win_standing():
    assert ending(over_the_wall(f"breakthrough; auto; fire; {FIVE_HITS}")) == ("fire.fall-back", "Red")


def test_a_breakthrough_takes_no_tank_terror_test_and_surprises_no_tank():
    game = over_the_wall("breakthrough; auto", armed("t1", "medium-tank", 0, 17), rifles("a1", concealed=True))
    assert events(game, FireOpened)[-1].shooters == ("t1",)


def mauled(moves="", rest=None, **more):
    """`def` has just lost d1, and the assault has ended. By default it has one team left, and lost one earlier."""
    defenders = [rifles("d1", 0, 6), *(rest or [rifles("d2", 40), rifles("d3", 50, status="removed")])]
    return full([rifles("a1")], defenders, f"roll 6; auto; done; {moves}", **more)


def test_a_platoon_with_more_destroyed_than_working_tests_or_is_removed():
    assert (dice(mauled()), asked(mauled(morale=False))) == ([("def", 4)], None)
    assert [status(mauled(f"roll {die}"), "d2") for die in (4, 3, "fail")] == ["active", "removed", "removed"]
    assert events(mauled("roll 4"), MoraleChecked) == [MoraleChecked("def", 2, 1, True, "morale.test")]


@pytest.mark.parametrize(
    ("rest", "lost", "tests"),
    [
        ([rifles("d2", 40)], 0, False),
        ([rifles("d2", 40)], 1, True),
        ([rifles("d2", 40), truck("d3", 50, status="removed")], 0, False),
        ([rifles("d2", 40), truck("d3", 50)], 1, True),
        ([tank("d2", 40, status="bailed")], 0, True),
    ],
)
def test_earlier_losses_count_for_morale_and_transports_and_disabled_vehicles_do_not(rest, lost, tests):
    assert (asked(mauled(rest=rest, dfn={"lost": lost})) == "morale") == tests


def test_a_platoon_that_lost_nothing_now_takes_no_test():
    assert asked(duel("roll 1; break-off; auto; done", dfn={"lost": 9})) is None


def test_each_platoon_has_its_own_die_and_the_winner_may_fail_too():
    attackers = [rifles("a1"), rifles("a2", -5)]
    defenders = [armed("d1", "rifle", 0, 3.2), rifles("d2", 40)]
    moves = "auto; fire; roll 6; allocate a2; roll 1; roll 6; auto; done; roll 1"
    game = full(attackers, defenders, moves, att={"lost": 1}, dfn={"lost": 1})
    assert (status(game, "a1"), game.state.winner, rollers(game)) == ("removed", "Red", ["def"])


def test_a_correction_can_take_the_cause_of_the_morale_test_away():
    assert asked(mauled("! set d3 active # it was only hidden")) is None
