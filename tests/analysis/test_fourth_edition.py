"""The exact odds of a round under v4, against games that are really played."""

from collections import Counter
from math import sqrt
from random import Random

import pytest

from afteraction import Game
from afteraction.analysis.exact import round_odds
from afteraction.analysis.playout import defaults, rolled
from tests.fourth import scenario

RUNS = 300
FOUGHT = ("Motivation", "BreakOff", "Consolidate", "Ended")
TABLES = {
    "infantry": ([{"profile": "rifle", "count": 3}], [{"profile": "rifle", "count": 2}]),
    "stopped by fire": ([{"profile": "rifle"}], [{"profile": "mg"}]),
    "bailed again": ([{"profile": "bazooka", "count": 2}], [{"profile": "medium-tank", "status": "bailed"}]),
    "in command": ([{"profile": "rifle"}], [{"kind": "infantry", "count": 2, "special": ["company-command"]}]),
}


def first_round(game, dice):
    engine, state = game.history.engine, game.state
    while True:
        for state in defaults(engine, state):  # noqa: B020
            if state.phase in FOUGHT:
                return state
        state = rolled(engine, state, tuple(dice.randint(1, 6) for _ in state.decision.dice))


def agrees(count, chance):
    return abs(count / RUNS - chance) <= 4 * sqrt(chance * (1 - chance) / RUNS)


@pytest.mark.parametrize("name", TABLES)
def test_the_exact_odds_are_those_of_play(name):
    game = Game.start(scenario(*TABLES[name]))
    odds = round_odds(game.state)
    dice = Random(name)
    ends = [first_round(game, dice) for _ in range(RUNS)]
    losses = Counter(sum(not team.living for team in end.teams if team.platoon == "def") for end in ends)
    assert all(agrees(losses[count], chance) for count, chance in enumerate(odds.losses))
    assert max(losses) < len(odds.losses)
    assert agrees(sum(end.winner == "A" for end in ends), odds.win_now)
    assert agrees(sum(end.phase == "Motivation" for end in ends), odds.test)


def test_the_test_is_on_the_counterattack_score_and_is_due_after_no_hit():
    game = Game.start(scenario([{"kind": "infantry"}], [{"kind": "infantry"}], counterattack=6))
    odds = round_odds(game.state)
    assert (odds.win_now, odds.test, odds.motivation["def"] * 6) == (0.5, 0.5, 1)


def test_a_commander_gives_a_second_try():
    assert round_odds(Game.start(scenario(*TABLES["in command"])).state).motivation == {"def": 0.75}
