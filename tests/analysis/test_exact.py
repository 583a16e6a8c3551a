"""Exact odds, against icepool, against the engine's count of every throw, and against simulation."""

from fractions import Fraction
from itertools import permutations, product
from math import prod, sqrt
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from icepool import d6
from icepool import map as pooled

from afteraction import Game, Seeded, load_scenario
from afteraction.analysis import exact
from afteraction.analysis.chances import chance_of, successes, teams_hit
from afteraction.analysis.exact import round_odds
from afteraction.model.events import AssaultWon, HitsScored
from afteraction.scenario.load import resolve_scenario
from tests.support import DEPTH, REPLAYS, assault, rifles, table, tank
from tests.tables import Layout, lay_out, lay_out_full, start


def chances(die):
    return {int(outcome): die.probability(outcome) for outcome in die.outcomes() if die.probability(outcome)}


def possible(spread):
    return {count: chance for count, chance in enumerate(spread) if chance}


def makes(needs):
    return (d6 >= needs).map({True: 1, False: 0})


def pairs(count, apart):
    return [rifles(f"a{n}", n * apart) for n in range(count)], [rifles(f"d{n}", n * apart, DEPTH) for n in range(count)]


@given(st.lists(st.integers(0, 8), min_size=1, max_size=30))
def test_successes_are_those_of_icepool(scores):
    assert possible(successes(scores)) == chances(sum(map(makes, scores)))


def test_teams_that_each_face_one_enemy_destroy_one_for_each_hit():
    found, hits = round_odds(assault(*pairs(4, 4.5)).state), 4 @ makes(4)
    assert possible(found.hits) == possible(found.losses) == chances(hits)
    assert found.win_now == hits.probability(4)
    assert found.test == hits.probability("<", 4) - hits.probability(0)
    assert found.motivation == {"def": (d6 >= 4).probability(True)}


def test_hits_beyond_the_teams_in_reach_destroy_nothing_more():
    game = assault([rifles("a1", -1), rifles("a2", 1), rifles("a3", 0, -DEPTH - 0.1)], [rifles("d1", 0, DEPTH)])
    found, hits = round_odds(game.state), 3 @ makes(4)
    assert possible(found.hits) == chances(hits)
    assert possible(found.losses) == chances(hits.clip(0, 1))
    assert (found.win_now, found.test) == (hits.probability(">", 0), 0)


@pytest.mark.parametrize("tank_assault", [2, 3, 4])
def test_armour_is_lost_to_a_failed_save_or_a_crew_that_bails_twice_and_bailing_out_still_loses_the_ground(
    tank_assault,
):
    attackers = [rifles(f"a{n}", x, tank_assault=tank_assault) for n, x in enumerate((-1, 1))]
    found = round_odds(assault(attackers, [tank("t1", 0, DEPTH / 2 + 30 / 25.4, top=1)]).state)

    def effect(hit, save):
        return "none" if hit < 4 or save + 1 > tank_assault else "bailed" if save + 1 == tank_assault else "destroyed"

    def lost(one, other, crew):
        return int("destroyed" in (one, other) or (one == other == "bailed" and crew < 4))

    each = pooled(effect, d6, d6)
    assert possible(found.losses) == chances(pooled(lost, each, each, d6))
    assert found.win_now == 1 - each.probability("none") ** 2
    assert found.test == (2 @ makes(4)).probability(">", 0) - found.win_now


@pytest.mark.parametrize(("motivation", "needs"), [("reluctant", 5), ("confident", 4), ("fearless", 3)])
def test_a_re_roll_counts_in_the_motivation_test_until_it_is_the_die_in_hand(motivation, needs):
    data = table(*pairs(2, 4.5), rules="v3-full")
    data["platoons"][1] |= {"motivation": motivation, "special": ["british-bulldog"]}
    game = Game.start(resolve_scenario(data))
    twice = d6.reroll(range(1, needs), depth=1)
    assert round_odds(game.state).motivation == {"def": (twice >= needs).probability(True)}
    game.play("done\nroll 6 1\nauto\nroll 1")
    assert game.pending.purpose == "motivation"
    assert round_odds(game.state).motivation == {"def": (d6 >= needs).probability(True)}


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(2, 6), st.sets(st.sampled_from("abcde"), max_size=3)), min_size=1, max_size=5))
def test_the_teams_hit_are_a_maximum_matching_over_every_throw(dice):
    wanted = {}
    for hits in product([False, True], repeat=len(dice)):
        reach = [teams for (_, teams), hit in zip(dice, hits, strict=True) if hit]
        most = max(sum(map(set.__contains__, reach, order)) for order in permutations("abcde"))
        chance = prod(chance_of(n) if hit else 1 - chance_of(n) for (n, _), hit in zip(dice, hits, strict=True))
        wanted[most] = wanted.get(most, 0) + chance
    assert possible(teams_hit(dice)) == wanted


def at_the_roll_to_hit(data, seed):
    game = start(data, seed)
    while game.pending and game.pending.purpose != "hit":
        game.submit(game.pending.default)
    return game


@pytest.mark.parametrize("lay", [lay_out, lay_out_full])
def test_the_matching_shortcut_agrees_with_the_engine_on_every_throw(lay):
    compared = 0
    for seed in range(140):
        rng = Random(seed)
        terrain = rng.choice([(), (), ("wall",), ("building",)])
        data = lay(Layout(seed, (rng.randint(2, 4), rng.randint(1, 4), rng.randint(1, 2)), terrain, grid=seed % 2 == 0))
        for platoon in data["platoons"][1:]:
            for team in (team for team in platoon["teams"] if team.pop("armour", None)):
                team.pop("status", None)
        state = at_the_roll_to_hit(data, seed).state
        if state.decision:
            with patch.object(exact, "_every_throw", return_value=None):
                quick = round_odds(state)
            with patch.object(exact, "_fill_by_matching"):
                slow = round_odds(state)
            if quick.losses and slow.losses:
                assert possible(quick.losses) == possible(slow.losses), seed
            if quick.win_now is not None:
                assert (quick.win_now, quick.test) == (slow.win_now, slow.test), seed
                compared += 1
    assert compared >= 10


def one_round(scenario, seed):
    """From the events of a plain game: the attacker's hits in round 1, an outright win, and a Motivation die."""
    game = Game.start(scenario, dice=Seeded(seed))
    events = []
    while game.state.phase not in ("Motivation", "BreakOff", "Consolidate", "Morale", "Ended"):
        events += game.submit(game.pending.default).events
    hits = max(
        (len(one.scorers) for one in events if isinstance(one, HitsScored) and one.rule == "hit.skill"), default=0
    )
    won = any(isinstance(one, AssaultWon) and one.rule == "win.check" for one in events)
    return hits, won, bool(game.pending and game.pending.purpose == "motivation")


@pytest.mark.parametrize("name", ["tank-hunters", "under-fire", "pillbox", "half-tracks"])
def test_exact_odds_are_what_plain_games_give(name):
    attackers = [rifles(f"a{n}", 2.2 * n) for n in range(2)]
    defenders = [rifles(f"d{n}", 2.2 * n, DEPTH, profile="mg") for n in range(2)]
    made = resolve_scenario(table(attackers, defenders, rules="v3-full"))
    scenario, runs = made if name == "under-fire" else load_scenario(REPLAYS / f"{name}.toml"), 150
    found = round_odds(Game.start(scenario).state)
    hits, wins, tests = zip(*(one_round(scenario, seed) for seed in range(runs)), strict=True)
    assert sum(found.hits) == sum(found.losses) == 1
    counted = [(found.win_now, sum(wins)), (found.test, sum(tests))]
    for chance, count in [*counted, *((chance, hits.count(n)) for n, chance in enumerate(found.hits))]:
        assert abs(count - runs * chance) <= 4 * sqrt(runs * chance * (1 - chance))


def test_too_many_throws_leave_the_hits_exact_and_the_rest_unknown():
    state = Game.start(load_scenario(REPLAYS / "tank-hunters.toml")).state
    with patch.object(exact, "MOST_ROLLS", 1):
        found = round_odds(state)
    assert (sum(found.hits), found.losses, found.win_now, found.test) == (Fraction(1), None, None, None)


def with_a_second_rank(front, behind):
    """The one hit can only go on d1, and d2 is then left to test."""
    defenders = [rifles("d1", 0, DEPTH, **front), rifles("d2", 0, DEPTH + 3) | behind]
    return round_odds(assault([rifles("a1")], defenders, rules="v3-full").state)


@pytest.mark.parametrize(
    "front", [{"motivation": "reluctant"}, {"special": ["regimental-standard"]}, {"special": ["company-command"]}]
)
def test_the_chance_to_pass_is_that_of_the_teams_that_are_left_to_test(front):
    found = with_a_second_rank(front, {})
    assert (found.test, found.motivation) == (Fraction(1, 2), {"def": Fraction(1, 2)})


def test_no_test_is_counted_for_a_platoon_that_would_be_left_with_only_bunkers():
    assert with_a_second_rank({}, {"kind": "nest"}).test == 0
