"""Rolls of which only a count is remembered."""

import pytest

from afteraction import Game, InputError, Sealed, audit
from afteraction import commands as c
from afteraction.model.events import DiceRolled
from afteraction.scenario.moves import parse_move
from afteraction.scenario.notation import notation
from tests.rules.full.tables import armed, asked, full, into_an_hmg
from tests.rules.rulings import TOUCH, events, fight, refusal, status
from tests.support import breach, rifles, tank

ROLLING = {"phase": "RollToHit"}


def three_on_one(moves="", **more):
    return fight(
        [rifles("a1"), rifles("a2", 0, 2 * TOUCH), rifles("a3", 5, TOUCH)], [rifles("d1", 0, TOUCH)], moves, **more
    )


def faces(game):
    return [thrown.face for thrown in events(game, DiceRolled)[-1].dice]


@pytest.mark.parametrize(
    ("count", "hits"),
    [("2 hits", 2), ("1 hit", 1), ("1 hits", 1), ("3 HITS", 3), ("0 hits", 0), ("no hits", 0), ("2 misses", 1)],
)
def test_a_count_is_logged_as_reported_results(count, hits):
    game = three_on_one(f"roll {count}")
    assert (faces(game), audit(game.log_bytes()).clean) == (["hit"] * hits + ["miss"] * (3 - hits), True)


def test_more_hits_than_dice_is_a_breach_that_no_ruling_can_allow():
    refused = refusal(three_on_one("done"), "roll 4 hits")
    assert (refused.breach.rule, refused.rulable) == ("hit.who", False)


def test_a_count_of_the_wrong_thing_is_refused():
    assert breach(three_on_one("done"), "roll 2 saved").rule == "sequence"


APART = [rifles("d1", 0, 4), rifles("d2", 20, 4)]
PAIR = [rifles("a1", -2.5), rifles("a2", 2.5)]


@pytest.mark.parametrize(
    ("attackers", "defenders", "why"),
    [
        ([rifles("a1"), rifles("a2", 20)], APART, "cannot go on the same teams"),
        ([PAIR[0], rifles("a2", 2.5, tank_assault=4)], [tank("d1", 0, 5)], "do different things to armour"),
        ([PAIR[0], armed("a2", "pioneer", 2.5)], [armed("d1", "rifle", 0, TOUCH, kind="nest")], "re-rolls a miss"),
    ],
)
def test_if_it_matters_which_dice_hit_the_message_says_why_and_asks_for_names(attackers, defenders, why):
    game = full(attackers, defenders, start=ROLLING)
    with pytest.raises(InputError, match=f"{why}.*`roll a1=hit a2=miss"):
        game.play("roll 1 hit")
    game.play("roll 2 hits")
    assert faces(game) == ["hit", "hit"]


def test_tank_assault_and_scores_do_not_matter_against_infantry():
    attackers = [PAIR[0], rifles("a2", 2.5, tank_assault=4, special=["kendo"])]
    assert asked(full(attackers, [rifles("d1", 0, 4)], "roll 1 hit", start=ROLLING)) == "allocate"


def test_defensive_fire_and_the_saves_of_one_team_may_be_counted():
    game = into_an_hmg("roll 4 hits; auto; roll 3 saved")
    assert (faces(game), status(game, "a1")) == (["saved"] * 3 + ["destroyed"], "removed")


def test_the_saves_of_several_teams_need_names_unless_all_went_one_way():
    game = into_an_hmg("roll 4 hits; auto", PAIR)
    with pytest.raises(InputError, match="hits on different teams"):
        game.play("roll 3 saved")
    game.play("roll 4 saved")
    assert asked(game) == "hit"


def test_a_failed_armour_save_needs_its_result_if_it_could_be_either():
    def failing(tank_assault):
        return fight([rifles("a1", tank_assault=tank_assault)], [tank("d1", 0, 5)], "roll 6; auto; roll 0 saved")

    assert status(failing(2), "d1") == "bailed"
    with pytest.raises(InputError, match="Bailed Out or Destroyed"):
        failing(4)


def test_a_die_that_cannot_hit_is_never_counted_as_a_hit():
    game = fight([rifles("a1", tank_assault=9)], [tank("d1", 0, 5)], "roll 6; auto")
    assert breach(game, "roll 1 saved").rule == "save.top-armour"


@pytest.mark.parametrize(
    ("revision", "roll", "read"),
    [
        (2, "2 saved", ["saved", "saved"]),
        (2, "2, saved", [2, "saved"]),
        (2, "5 saved", [5, "saved"]),
        (1, "2 saved", [2, "saved"]),
    ],
)
def test_with_two_dice_due_a_number_and_a_word_is_a_count_only_where_it_can_be_one(revision, roll, read):
    assert faces(into_an_hmg(f"roll 6 6 1 1 1 1; auto; roll {roll}", revision=revision)) == read


@pytest.mark.parametrize(("revision", "read"), [(2, ["hit", "miss"]), (1, [1, "hit"])])
def test_so_is_one_hit(revision, read):
    assert faces(fight(PAIR, [rifles("d1", 0, 4)], "roll 1 hit", revision=revision)) == read


@pytest.mark.parametrize("line", ["roll 7 hits", "roll 1 hit", "roll 3 saved", "roll 2 failed", "roll 2, saved"])
def test_a_count_is_written_as_it_is_read(line):
    assert notation(parse_move(line, three_on_one().state.scenario), "cm") == line


def test_a_program_may_give_a_count():
    game = three_on_one()
    game.submit(c.Roll(count=c.Count(2, "hit")))
    assert len(game.state.hits) == 2


def test_under_sealed_dice_a_count_takes_a_ruling():
    game = Game.start(three_on_one().state.scenario, dice=Sealed())
    assert breach(game, "roll 2 hits").rule == "dice.sealed"
