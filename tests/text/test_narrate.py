from typing import get_args

import pytest

from afteraction import Seeded, events, narrate, replay
from afteraction.text.narrate import _TELLERS
from afteraction.text.phrases import losses, standing
from tests.support import DEPTH, REPLAYS, assault, rifles, tank


def story(game):
    return [line for moment in game.history.moments() for line in narrate(moment)]


def test_every_kind_of_event_can_be_told():
    assert set(get_args(events.Event)) == set(_TELLERS)


@pytest.mark.parametrize(
    ("moves", "sentence"),
    [
        ("charge a1 d1", 'a1 charges 1.74" into contact with d1.'),
        ("hold a2", "a2 is held back."),
        ("auto", 'a2 moves 4" towards d1, and ends 3.91" from it.'),
        ("auto", 'More than 2" from a Defending team, so no die: a2 (3.91").'),
        ("roll 3", "Assumed, as nobody gave this `charge` answer:"),
        ("roll 3", "Red rolls to hit: a1 3 (4+) miss."),
        ("roll 3", "No hit was scored and no Tank team is Assaulting, so no test is needed."),
        ("roll hit", "Red rolls to hit: a1 hit (as reported)."),
        ("roll 4", "1 hit, by a1."),
        ("roll 4\nauto", "d1 is Destroyed, and removed."),
        ("roll 1\nbreak-off\ndone", 'd1 is still only 0" from a1, and is Destroyed.'),
        ("! place a2 1,-5 # knocked over", "Ruling by referee: “knocked over”."),
        ("! place a2 1,-5", "a2 is put at 1,-5."),
        ("! set a2 removed", "a2 is now: removed."),
        ("auto\nundo", "Undo: back to seq 4 (round 1, Charge into Contact)."),
        ("note @3 {see} the photo", "Note on seq 3: {see} the photo"),
    ],
)
def test_a_move_is_told_with_its_numbers(moves, sentence):
    game = assault([rifles("a1"), rifles("a2", 0, -6)], [rifles("d1", 0, 3)])
    game.play(moves)
    assert sentence in story(game)


def test_an_assault_that_falls_short_says_by_how_much():
    game = assault([rifles("a1")], [rifles("d1", 0, DEPTH + 4.5)], dice=Seeded("x"))
    game.play("done")
    assert 'Nobody can reach the enemy: at best, a1 falls 0.5" short of d1.' in story(game)
    assert standing(game.state) == "Ended in round 1, with no winner."


def test_a_metric_game_is_told_in_centimetres():
    game = assault([rifles("a1")], [rifles("d1", 0, 10)], units="cm")
    game.play("auto")
    assert "a1 charges 6.8 cm into contact with d1." in story(game)


def test_only_an_assault_that_has_ended_is_said_to_have():
    for moment in replay(REPLAYS / "hedgerow.jsonl").moments():
        assert standing(moment.state).startswith("Ended") == (moment.state.phase == "Ended")


def test_losses_leave_out_teams_that_were_lost_before_the_assault():
    game = assault([rifles("a1")], [tank("t1", 0, 3), rifles("d1", 5, 3, status="destroyed")])
    game.play("roll 6\nroll 1")
    assert losses(game.state) == ["Red lost 0 of 1.", "Blue lost 0 of 1. Bailed Out: t1. Pinned Down: def."]
