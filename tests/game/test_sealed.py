"""Sealed dice: nobody sees the secret until it is revealed, and then anybody can check every die."""

from hashlib import sha256

import pytest

from afteraction import Game, InputError, Sealed, Seeded, StoreError, audit, fork
from afteraction import commands as c
from afteraction.game import dice
from afteraction.log.store import MemoryStore
from tests.game.scheme import by_the_book
from tests.game.tables import OPENING, faces, played
from tests.log.forge import forged
from tests.support import breach, finish


def test_the_log_opens_with_the_seal_and_holds_no_secret_until_the_reveal():
    store, heard = MemoryStore(), []
    game = played(dice=Sealed(), log=store)
    game.subscribe(heard.append, since=0)
    finish(game)
    secret = store.secret()
    assert game.history.started.dice.seal == sha256(secret.encode()).hexdigest()
    assert secret not in game.log_bytes().decode() + repr(heard) + repr(game)
    assert audit(game.log_bytes()).dice.recomputed == 0
    game.play("reveal")
    verdict = audit(game.log_bytes())
    assert (heard[-1].event.secret, verdict.clean) == (secret, True)
    assert verdict.dice.recomputed == verdict.dice.drawn > 0


def test_each_game_has_a_secret_of_its_own():
    assert played(dice=Sealed()).history.started.dice != played(dice=Sealed()).history.started.dice


def test_every_die_comes_from_the_secret_and_both_phrases_after_resuming(tmp_path):
    for number in range(4):
        path = tmp_path / f"{number}.jsonl"
        played(f"phrase Blue два\n{OPENING}\nphrase Red one", Sealed(), path).close()
        seed = path.with_suffix(".jsonl.secret").read_text().strip(), "Blue", "два", "Red", "one"
        with Game.open(path) as game:
            assert faces(game.play("roll")[0]) == [by_the_book(seed, 1, "hit", team, 0) for team in ("a1", "a2")]


@pytest.mark.parametrize(
    ("moves", "move"),
    [
        ("phrase Red one", "phrase Red two"),
        ("roll", "phrase Red late"),
        ("roll\n! undo", "phrase Red fishing"),
        ("roll", "! phrase Red late"),
        (OPENING, "roll 6 6"),
        (OPENING, "roll hit hit"),
        *[("hold a1\nreveal", move) for move in ("roll", "undo", "reveal", "phrase Red x", "! done")],
    ],
)
def test_what_would_let_someone_choose_a_roll_is_refused(moves, move):
    assert breach(played(moves, Sealed()), move).rule == "dice.sealed"


@pytest.mark.parametrize("move", ["reveal", "phrase Red x"])
def test_dice_that_were_never_sealed_have_no_phrases_or_reveal(move):
    assert breach(played(dice=Seeded(1)), move).rule == "dice.sealed"


def test_typed_dice_stand_by_a_ruling_that_the_audit_lists():
    verdict = audit(played(f"{OPENING}\n! roll 6 6 # the laptop was asleep\nreveal", Sealed()).log_bytes())
    assert (verdict.clean, verdict.dice.typed, verdict.rulings[0].breaches[0].rule) == (True, 2, "dice.sealed")


def test_an_abandoned_game_can_be_revealed_and_then_takes_only_notes():
    game = Game.open(MemoryStore(played("roll\nreveal\nnote closing time", Sealed()).log_bytes()))
    game.note("agreed")
    assert (game.pending, audit(game.log_bytes()).dice.recomputed) == (None, 2)


@pytest.mark.parametrize(("secret", "cause"), [(None, "is missing"), ("0" * 64, "not the one")])
def test_without_its_own_secret_a_game_neither_rolls_nor_reveals(secret, cause):
    store = MemoryStore(played(dice=Sealed()).log_bytes())
    if secret:
        store.keep_secret(secret)
    game = Game.open(store)
    game.play(OPENING)
    for move in ("roll", "reveal"):
        with pytest.raises(StoreError, match=cause):
            game.play(move)


def test_revealing_another_secret_is_a_forgery():
    log, seq = forged(played("roll\nreveal", Sealed()).log_bytes(), "seed-revealed", secret="0" * 64)
    assert (audit(log).fault.kind, audit(log).fault.seq) == ("forged", seq)


def test_loaded_dice_come_to_light_at_the_reveal(monkeypatch):
    game, honest = played(OPENING, Sealed()), dice.face
    with monkeypatch.context() as loaded:
        loaded.setattr(dice, "face", lambda *key: honest(*key) % 6 + 1)
        (roll,) = game.play("roll")
    assert audit(game.log_bytes()).clean
    game.play("reveal")
    assert audit(game.log_bytes()).fault.seq == roll.first


@pytest.mark.parametrize("kind", [Sealed(), Seeded(1)])
def test_neither_a_trial_nor_a_fork_draws_from_the_seed(monkeypatch, kind):
    game = played(OPENING, kind)
    monkeypatch.delattr(dice, "face")
    assert game.trial(c.Roll())[0].event.drawn
    assert len(faces(fork(game.history, game.history.seq).play("roll")[0])) == 2


@pytest.mark.parametrize("command", [c.Reveal(), c.Ruling(c.Reveal()), c.LetStand(c.Reveal())])
def test_a_reveal_cannot_be_tried(command):
    with pytest.raises(InputError, match="give the secret away"):
        played(dice=Sealed()).trial(command)
