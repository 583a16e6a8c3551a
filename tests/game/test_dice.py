"""Typed, reported and seeded dice."""

from collections import Counter
from hashlib import sha256

import pytest

from afteraction import Seeded, audit
from afteraction import commands as c
from afteraction.game import dice
from tests.game.scheme import by_the_book
from tests.game.tables import OPENING, faces, played
from tests.support import finish

# Logs in the wild depend on these. They never change.
VECTORS = [
    (("club night",), 1, "hit", "a1", 0, 6),
    (("club night",), 1, "hit", "a2", 0, 4),
    (("club night",), 2, "save", "a1", 1, 4),
    (("",), 1, "motivation", "Blue", 0, 1),
    (("клуб",), 3, "firepower", "пушка", 0, 5),
    (("0" * 64, "Red", "one", "Blue", "two"), 1, "crew", "t1", 0, 2),
]


@pytest.mark.parametrize("vector", VECTORS, ids=ascii)
def test_the_scheme_gives_its_frozen_faces(vector):
    *key, face = vector
    assert dice.face(*key) == by_the_book(*key) == face


def test_a_byte_that_would_favour_a_face_is_passed_over():
    def first_byte(seed):
        return sha256(b"11:sha256-d6-1,4:%d,1:1,3:hit,2:a1,1:0," % seed).digest()[0]

    seeds = [seed for seed in range(1_000, 3_000) if first_byte(seed) >= 252]
    drawn = [dice.face((str(seed),), 1, "hit", "a1", 0) for seed in seeds]
    assert drawn == [by_the_book((str(seed),), 1, "hit", "a1", 0) for seed in seeds]
    assert set(drawn) == {1, 2, 3, 4, 5, 6}


def test_the_faces_come_up_evenly():
    counts = Counter(dice.face(("even",), 1, "hit", "a1", ordinal) for ordinal in range(6_000))
    assert sum((counts[face] - 1_000) ** 2 / 1_000 for face in range(1, 7)) < 15.1  # chi-squared at 1%


def test_a_game_draws_by_round_purpose_and_team():
    (batch,) = played(OPENING, Seeded("club night")).play("roll")
    assert faces(batch) == [VECTORS[0][-1], VECTORS[1][-1]]


def test_the_same_seed_gives_the_same_bytes():
    assert finish(played(dice=Seeded(7))).log_bytes() == finish(played(dice=Seeded("7"))).log_bytes()


@pytest.mark.parametrize("seed", range(5))
def test_an_undo_cannot_fish_for_another_die(seed):
    game = played(OPENING, Seeded(seed), options={"undo_dice": "free"})
    both = faces(game.play("roll")[0])
    game.undo(4)
    assert faces(game.play("hold a1\nnote stir\ncharge a2 d2\nroll")[-1]) == both[1:]


def test_the_log_tells_typed_reported_and_drawn_dice_apart():
    game = played(f"{OPENING}\nroll 6 miss\nroll", Seeded(1))
    count = audit(game.log_bytes()).dice
    assert (count.typed, count.reported, count.drawn, count.recomputed) == (1, 1, 1, 1)


def test_typed_dice_cannot_pass_themselves_off_as_drawn():
    batch = played(OPENING, Seeded(1)).submit(c.Roll((c.Die(6), c.Die(6)), drawn=True))
    assert (batch.commands[0].drawn, batch.events[0].drawn) == (False, False)


def test_with_no_seed_a_bare_roll_is_left_to_chance():
    assert len({tuple(faces(played(OPENING).play("roll")[0])) for _ in range(12)}) > 1
