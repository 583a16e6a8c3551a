"""A what-if has its parent's line of play, and dice of its own."""

import pytest

from afteraction import Game, InputError, Sealed, Seeded, StoreError, audit, fork
from afteraction.game.fork import parting
from tests.game.tables import FIGHT, OPENING, faces, played
from tests.support import finish


def test_a_fork_at_any_batch_names_its_parent_and_stands_as_it_stood():
    parent = finish(played("hold a1\nnote no\nundo\nroll\n! undo", Seeded(1))).history
    for batch in parent.batches:
        child = fork(parent, batch.seq, dice=Seeded(2))
        named = child.history.started.parent
        assert (named.hash, named.seq, child.state) == (batch.head, batch.seq, parent.state_at(batch.seq))
        assert audit(finish(child).log_bytes()).clean


def test_a_fork_is_a_log_of_its_own_that_resumes_and_never_overwrites(tmp_path):
    parent, path = played(FIGHT).history, tmp_path / "what-if.jsonl"
    fork(parent, parent.seq, log=path).close()
    with pytest.raises(StoreError, match="never overwritten"):
        fork(parent, parent.seq, log=path)
    with Game.open(path) as child:
        child.undo()
        assert child.pending.kind == "allocate"


def test_forks_of_a_sealed_game_keep_its_rulings_and_take_typed_dice_freely():
    game = played(f"phrase Red x\n{OPENING}\n! roll 6 1 # by hand\nallocate d1", Sealed())
    for _ in range(2):
        game = fork(game.history, game.history.seq)
        game.play("! undo 2\nroll 1 6\nallocate d2")
        assert audit(game.log_bytes()).clean


@pytest.mark.parametrize("dice", [Seeded(1), Seeded("1"), Sealed(), "1"])
def test_a_fork_refuses_its_parents_seed_and_dice_it_cannot_have(dice):
    parent = played(dice=Seeded(1)).history
    with pytest.raises(InputError):
        fork(parent, parent.seq, dice=dice)


def test_a_fork_in_the_middle_of_a_batch_is_told_the_nearest_ends():
    with pytest.raises(InputError, match="middle of a batch"):
        fork(played().history, 1)


def test_a_fork_refuses_the_secret_that_its_parent_revealed():
    parent = played("reveal", Sealed()).history
    with pytest.raises(InputError, match="its parent's seed"):
        fork(parent, parent.seq, dice=Seeded(parent.batches[-1].events[0].secret))


def test_two_logs_part_at_the_first_event_that_differs():
    one, other = played(FIGHT).history, played(f"note aside\n{OPENING}\nroll 1 1", title="Another").history
    parted = parting(one, other)
    assert parted.last == (one.line[3].seq, other.line[3].seq)
    assert (parted.first[0], parted.second[0]) == (one.line[4].entries[0], other.line[4].entries[0])
    assert parting(one, one) == ((one.seq, one.seq), [], [])


def test_the_same_faces_are_the_same_roll_whoever_threw_them():
    drawn = played(OPENING, Seeded(1))
    typed = played(f"{OPENING}\nroll {' '.join(map(str, faces(drawn.play('roll')[0])))}")
    assert parting(drawn.history, typed.history)[1:] == ([], [])


def test_different_tables_share_nothing():
    assert parting(played().history, played(options={"tolerance": 5}).history).last is None
