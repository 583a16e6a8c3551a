from structlog.testing import capture_logs

from afteraction import Seeded, audit, commands, log_event
from afteraction.text.verdict import verdict_lines
from tests.support import assault, rifles


def table(**more):
    return assault([rifles("a1"), rifles("a2", 2.2)], [rifles("d1", 0, 3), rifles("d2", 2.2, 3)], **more)


def verdict(game):
    return "\n".join(verdict_lines(audit(game.log_bytes())))


def test_a_win_that_rests_on_an_unconfirmed_rule_says_so():
    game = table()
    game.play("roll 1 1\nbreak-off\ndone")
    assert "break-off.capture (unconfirmed): This rule is believed to be right, but not checked" in verdict(game)


def test_a_breach_that_was_undone_is_still_listed_and_marked():
    game = table()
    game.play("roll 6 6")
    game.submit(commands.LetStand(commands.Allocate((commands.Target("d1"),) * 2)))
    game.undo()
    assert "allocate a1>d1 a2>d1 (later undone)" in verdict(game)


def test_a_ruling_with_no_reason_is_pointed_out():
    game = table()
    game.play("! done")
    assert "Allowed by referee, with no reason given." in verdict(game)


def test_the_verdict_says_how_far_drawn_dice_can_be_trusted():
    random, seeded = table(), table(dice=Seeded("x"))
    for game in (random, seeded):
        game.play("roll")
    assert "cannot be checked" in verdict(random)
    assert "found right: 2." in verdict(seeded) and "could foresee them" in verdict(seeded)


def test_the_record_of_a_ruling_names_the_rule_that_it_waives():
    game = table()
    game.subscribe(log_event)
    with capture_logs() as records:
        game.play("! done # agreed")
    first = records[0]
    assert (first["event"], first["rule"], first["facts"]["reason"]) == ("ruling-made", "charge.spread", "agreed")
