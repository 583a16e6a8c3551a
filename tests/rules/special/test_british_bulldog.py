"""special.british-bulldog"""

from tests.rules.full.tables import asked, full
from tests.support import rifles, tank

BULLDOG = {"special": ["british-bulldog"]}


def failed(moves="", **more):
    return full([tank("a1")], [rifles("d1", 0, 8)], f"roll 1; roll 3; {moves}", **more)


def test_a_failed_test_to_counterattack_is_re_rolled_once():
    assert asked(failed(dfn=BULLDOG)) == "motivation"
    assert [failed(f"roll {die}", dfn=BULLDOG).state.passed for die in (4, 3)] == [("def",), ()]
    assert asked(failed("roll 3", dfn=BULLDOG)) == "respond"


def test_there_is_no_re_roll_without_the_rule_or_either_option():
    games = failed(), failed(dfn=BULLDOG, re_rolls=False), failed(dfn=BULLDOG, special_rules=False)
    assert list(map(asked, games)) == ["respond"] * 3


def test_it_does_not_help_against_tank_terror():
    assert asked(full([rifles("a1")], [tank("d1", 0, 8)], "roll 3", att=BULLDOG)) is None
