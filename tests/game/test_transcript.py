"""A log written as a record keeps its notes where they were, and says what it leaves out."""

import pytest

from afteraction import Game, Seeded
from afteraction import events as e
from afteraction.game.transcript import as_record
from afteraction.model import limits
from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import parse_scenario
from tests.support import assault, rifles


def duel(moves, dice=None):
    game = assault([rifles("a1"), rifles("a2", 2.2)], [rifles("d1", 0, 3), rifles("d2", 2.2, 3)], dice=dice)
    game.play(moves)
    return game


def retold(game):
    scenario = parse_scenario(scenario_text(as_record(game.history)))
    again = Game.start(scenario)
    again.play(scenario.record)
    assert again.state == game.state
    return again


def notes(game):
    """Each note's text, with the event that it is about."""
    events = [moment.event for moment in game.history.moments()]
    return [(event.text, events[event.about]) for event in events if isinstance(event, e.Noted)]


def test_each_note_stays_on_its_event_though_the_seqs_change():
    game = duel("charge a2 d2\nundo\nroll 6 1\nauto")
    for batch in game.history.line[1:]:
        for entry in batch.entries:
            if not isinstance(entry.event, e.AnswerAssumed):
                game.note(f"@{entry.seq} was here", entry.seq)
    assert len(notes(game)) > 10
    assert notes(retold(game)) == notes(game)


def test_a_note_on_a_note_stays_on_it():
    (_, _), (_, about) = notes(retold(duel("auto\nundo\nnote @3 first\nnote second")))
    assert about.text == "first"


def test_a_note_on_an_assumed_answer_goes_to_that_answer():
    game = duel("roll 6 1")
    game.note("too quick", next(one.seq for one in game.history.moments() if isinstance(one.event, e.AnswerAssumed)))
    assert isinstance(notes(retold(game))[0][1], e.TeamCharged)


@pytest.mark.parametrize(
    ("moves", "text"),
    [
        ("hold a2\nnote oops\nundo\nauto", "(About `hold a2`, which was undone.) oops"),
        ("hold a2\nundo\nnote oops\nauto", "(About `undo to 4`, which is not in this record.) oops"),
    ],
)
def test_a_note_on_what_is_left_out_says_so_where_the_lines_parted(moves, text):
    assert f"note @4 {text}\n" in as_record(duel(moves).history).record


def test_the_longest_note_on_an_undone_move_is_kept_whole():
    text = "x" * limits.TEXT
    assert notes(retold(duel(f"hold a2\nnote {text}\nundo")))[-1][0] == text


def test_a_record_shows_undone_dice_the_ruling_that_undid_them_and_which_were_drawn():
    game = duel("auto\nroll 1 1\n! undo # cocked\nroll", Seeded("club"))
    record = as_record(game.history).record
    assert ": roll 1 1\n" in record and " # cocked\n" in record
    assert record.count("# drawn") == 1
    retold(game)
