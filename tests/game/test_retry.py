"""A used key gets the earlier answer only for the same command."""

import pytest

from afteraction import Game, InputError, Sealed, Seeded
from afteraction import commands as c
from afteraction.api.messages import problem
from afteraction.log.store import MemoryStore
from tests.support import assault, rifles

FIRST_AND_ANOTHER = [
    (c.Charge("a1", "d1"), c.Hold("a1")),
    (c.Charge("a1", "d1"), c.Charge("a2", "d1")),
    (c.Auto(), c.Charge("a1", "d1")),
    (c.Roll(), c.Roll((c.Die(6), c.Die(6)))),
    (c.Roll((c.Die(6), c.Die(1))), c.Roll((c.Die(1), c.Die(6)))),
    (c.Roll((c.Die(1), c.Die(1))), c.Roll()),
    (c.Note("one"), c.Note("two")),
    (c.Note("one"), c.Auto()),
    (c.Auto(), c.Undo()),
    (c.Ruling(c.Place("a1", (0, 1_000)), "knocked"), c.Ruling(c.Place("a1", (0, 1_000)), "nudged")),
]


def game(dice=None):
    return assault([rifles("a1"), rifles("a2", 2.2, -0.5)], [rifles("d1", 0, 3)], dice=dice)


@pytest.mark.parametrize("dice", [None, Seeded(1)])
@pytest.mark.parametrize(("first", "another"), FIRST_AND_ANOTHER)
def test_a_retry_is_repeated_and_another_command_is_refused_even_after_reopening(first, another, dice):
    played = game(dice)
    batch = played.submit(first, key="k")
    played.note("and play goes on")
    reopened = Game.open(MemoryStore(played.log_bytes()))
    assert reopened.submit(first, key="k") == batch
    with pytest.raises(InputError, match=f"another command, at seq {batch.first}") as refused:
        reopened.submit(another, key="k")
    assert (problem(refused.value).code, reopened.log_bytes()) == ("key-reused", played.log_bytes())


def test_an_undo_is_known_by_where_it_led_even_if_both_sides_had_to_agree():
    played = game()
    played.play("auto\nroll 1 1")
    batch = played.submit(c.Ruling(c.Undo(), "", "both sides"), key="k")
    assert played.submit(c.Undo(), key="k") == batch
    with pytest.raises(InputError, match="another command"):
        played.submit(c.Undo(2), key="k")


@pytest.mark.parametrize("command", [c.Roll(), c.Reveal(), c.Phrase("Red", "over the top")])
def test_a_retry_under_sealed_dice_is_repeated(command):
    played = game(Sealed())
    assert played.submit(command, key="k") == played.submit(command, key="k")
