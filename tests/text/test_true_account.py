"""The account claims nothing before the dice settle it, and says how dice and proposals came and went."""

import pytest

from afteraction import Sealed, Seeded, audit, fork, narrate, replay, standing
from afteraction.api.audit import report
from afteraction.drawing.frames import storyboard
from afteraction.model.language import speaking
from afteraction.text.explain import explain
from afteraction.text.one_team import concerning
from afteraction.text.verdict import verdict_lines
from tests.rules.full.tables import full
from tests.support import assault, gun, rifles, tank

TYPED = "This roll was typed in, and not drawn from the seed."


def story(game, team=None):
    lines = []
    for moment in replay(game.log_bytes()).moments():
        if team:
            moment = concerning(moment, game.state.team(team))
        lines += narrate(moment) if moment else []
    return "\n".join(lines)


def last_roll(game):
    return next(frame for frame in reversed(storyboard(game.history).frames) if frame.dice)


def hit_by_a_gun(moves):
    """A 4 equals the Anti-tank."""
    start = {"phase": "Allocate", "assaulting": ["att"], "hits": ["a1"]}
    game = assault([gun("a1", anti_tank=7)], [tank("d1", 0, 2.5)], start=start)
    game.play(f"auto\nanti-tank a1\n{moves}")
    return game


def shot_at(moves):
    """A 6 equals the Anti-tank."""
    teams = [tank("a1", special=["schurzen"])], [gun("d1", 0, 8, rof=1, firepower=5)]
    return full(*teams, f"fire; roll 6; auto; {moves}", start={"phase": "DefensiveFire"})


@pytest.mark.parametrize(
    ("played", "face", "words"),
    [
        (hit_by_a_gun, 1, "save failed"),
        (hit_by_a_gun, "destroyed", "save failed"),
        (hit_by_a_gun, 4, "save only equalled"),
        (shot_at, 1, "save failed"),
        (shot_at, 6, "save only equalled"),
    ],
)
def test_a_save_against_a_gun_is_not_told_as_settled_anywhere(played, face, words):
    game = played(f"roll {face}")
    frame = last_roll(game)
    assert frame.dice[0].result == words
    for text in (story(game), explain(game.history, frame.seq)[1]):
        assert words in text
        assert "Destroyed" not in text and "Bailed Out" not in text


@pytest.mark.parametrize(
    ("played", "moves", "sentence"),
    [
        (hit_by_a_gun, "roll 1\nroll 6", "The hit by a1 Destroys d1."),
        (hit_by_a_gun, "roll 4\nroll 6", "The hit by a1 Bails Out d1."),
        (hit_by_a_gun, "roll 4\nroll 1", "The hit by a1 does d1 no harm."),
        (shot_at, "roll 1; roll 1; roll 1", "The hit by d1 Bails Out a1."),
        (shot_at, "roll 1; roll 4", "a1 4 (4+) saved."),
    ],
)
def test_what_came_of_the_hit_is_told_once_for_either_team(played, moves, sentence):
    game = played(moves)
    assert [story(game, team).count(sentence) for team in (None, "a1", "d1")] == [1, 1, 1]


def duel(moves, dice=None):
    game = assault([rifles("a1")], [rifles("d1", 0, 3)], dice=dice)
    game.play(moves)
    return game


def test_a_roll_typed_into_a_seeded_game_is_marked_and_listed():
    game = duel("roll 6", Seeded("club"))
    seq = last_roll(game).seq
    assert TYPED in last_roll(game).lines and TYPED in story(game, "a1")
    game.play("! undo # cocked\nroll")
    assert story(game).count(TYPED) == 1
    verdict = audit(game.log_bytes())
    assert f"  seq {seq}, round 1: Red, to hit: roll 6 (later undone)" in verdict_lines(verdict)
    assert [(roll.seq, roll.faces, roll.undone) for roll in report(verdict).typed_rolls] == [(seq, (6,), True)]


def test_a_roll_typed_into_a_sealed_game_by_a_ruling_is_marked_in_its_fork_too():
    game = duel("! roll 6 # the phone was flat", Sealed())
    for one in (game, fork(game.history, game.history.seq)):
        assert "not drawn under the seal" in story(one)
        assert len(report(audit(one.log_bytes())).typed_rolls) == 1


def test_table_dice_are_not_marked_even_in_a_seeded_fork():
    game = duel("roll 6")
    for one in (game, fork(game.history, game.history.seq, dice=Seeded("club"))):
        assert "This roll was typed" not in story(one)
        assert report(audit(one.log_bytes())).typed_rolls == []


@pytest.mark.parametrize(
    ("moves", "lapses"),
    [
        ("roll 6", 1),
        ("note no\nnote never", 1),
        ("propose 4 Blue", 1),
        ("undo", 0),
        ("switch 4", 0),
        ("propose 4 Red", 0),
    ],
)
def test_a_proposal_is_said_to_lapse_unless_it_is_granted_or_repeated(moves, lapses):
    game = duel(f"auto\npropose 4 Red\n{moves}")
    assert story(game).count("The request by Red to go to seq 4 has lapsed.") == lapses


def test_all_this_is_told_in_russian():
    games = hit_by_a_gun("roll 1\nroll 6"), duel("propose 4 Red\nroll 6", Seeded("club"))
    with speaking("ru"):
        told = " ".join(map(story, games))
    assert "спасбросок провален" in told and "введён вручную" in told and "утратила силу" in told


def test_a_moment_still_unpacks_to_five():
    _, seq, _, _, end = next(duel("").history.moments())
    assert (seq, end) == (0, False)


def test_a_save_that_cannot_fail_needs_no_negative_score():
    start = {"phase": "Allocate", "assaulting": ["att"], "hits": ["a1"]}
    game = assault([gun("a1", anti_tank=1)], [tank("d1", 0, 2.5)], start=start)
    game.play("auto\nanti-tank a1")
    assert game.pending.dice[0].needs < 1
    assert standing(game.state).endswith("d1 1+.")
