"""Advice: the same runs for every choice, the best first, and no difference claimed that is only noise."""

import pytest

from afteraction import InputError
from afteraction import commands as c
from afteraction.analysis import simulate as simulation
from afteraction.analysis.advice import advise
from afteraction.analysis.simulate import Job
from tests.support import DEPTH, assault, finish, rifles


@pytest.fixture(autouse=True)
def one_worker(monkeypatch):
    monkeypatch.setattr(simulation, "cores", lambda: 1)


def after_a_miss():
    game = assault([rifles("a1")], [rifles("d1", 0, DEPTH)])
    game.play("done\nroll 1")
    return game


def one_hit_on(*defenders):
    game = assault([rifles("a1")], list(defenders))
    game.play("done\nroll 6")
    return game.state


def test_the_best_comes_first_and_a_clearly_worse_choice_is_not_level_with_it():
    advice = advise(after_a_miss().state, Job(runs=200))
    fight, leave = advice.choices
    assert (advice.side, fight.moves, leave.moves) == ("Blue", (c.Counterattack(("def",)),), (c.BreakOff(),))
    assert (fight.default, fight.level, fight.behind, leave.default, leave.level) == (True, True, 0, False, False)
    assert fight.outlook.runs == leave.outlook.runs == 200
    assert leave.behind == pytest.approx(fight.outlook.value["Blue"] - leave.outlook.value["Blue"])


def test_mirror_images_are_one_choice():
    (only,) = advise(one_hit_on(rifles("d1", -1, DEPTH), rifles("d2", 1, DEPTH)), Job(runs=40)).choices
    assert len(only.same) == 1 and only.default


def test_a_few_runs_neither_merge_choices_nor_tell_them_apart():
    state = one_hit_on(rifles("d1", -1, DEPTH), rifles("d2", 1, DEPTH, skill="conscript"))
    choices = advise(state, Job(runs=2)).choices
    assert [(one.same, one.level) for one in choices] == [([], True), ([], True)]


def test_enough_runs_show_that_the_better_team_is_the_one_to_keep():
    state = one_hit_on(rifles("d1", -1, DEPTH, skill="veteran"), rifles("d2", 1, DEPTH, skill="conscript"))
    best, other = advise(state, Job(runs=400)).choices
    assert "d2" in repr(best.moves) and not other.level and 0 < other.margin < other.behind


def test_a_charge_is_advised_as_a_whole():
    game = assault([rifles("a1"), rifles("a2", 2.2)], [rifles("d1", 0, 4), rifles("d2", 2.2, 4)])
    for move in advise(game.state, Job(runs=20)).choices[0].moves:
        game.submit(move)
    assert len(game.pending.dice) == 2


def test_an_assault_that_has_ended_has_no_advice():
    game = assault([rifles("a1")], [rifles("d1", 0, DEPTH)])
    game.play("done\nroll 6")
    with pytest.raises(InputError, match="has ended"):
        advise(finish(game).state, Job())
