from afteraction.model.events import Asked
from tests.rules.full.tables import FIVE_HITS, asked, ending, into_an_hmg
from tests.rules.rulings import events
from tests.support import rifles


def stopped(moves="", **more):
    return into_an_hmg(f"{FIVE_HITS}; {moves}", att={"special": ["banzai"]}, **more)


def test_a_stopped_platoon_may_test_to_charge_again():
    assert (asked(stopped()), stopped().pending.dice[0].rule) == ("banzai", "special.banzai")
    assert asked(into_an_hmg(FIVE_HITS)) is asked(stopped(special_rules=False)) is None


def test_one_that_passes_is_shot_at_again_and_its_hits_are_counted_afresh():
    assert asked(stopped("roll 4; auto")) == "fire"
    game = stopped("roll 4; auto; fire; roll 6 1 1 1 1 1; auto; roll 6")
    assert (asked(game), game.state.round, game.state.pinned) == ("hit", 1, ())


def test_it_may_try_each_time():
    assert asked(stopped(f"roll pass; auto; fire; {FIVE_HITS}")) == "banzai"


def test_one_that_fails_or_declines_is_pinned_down():
    for game in stopped("roll 3"), stopped("done"):
        assert (ending(game), game.state.pinned) == (("fire.fall-back", None), ("att",))


def test_one_that_can_no_longer_reach_is_pinned_down_with_no_test():
    attackers, moves = [rifles("a1"), rifles("a2", 0, -13)], "roll 6 6 6 6 6 1; allocate a1 a1 a1 a2 a2; roll 1 6 6 6 6"
    game = into_an_hmg(moves, attackers, att={"special": ["banzai"]})
    assert (ending(game), game.state.pinned) == (("fire.fall-back", None), ("att",))
    assert "banzai" not in {event.decision.purpose for event in events(game, Asked)}


def test_a_correction_can_take_the_second_charge_away():
    assert asked(stopped("! place a1 0,-20 # it fell back farther")) is None
