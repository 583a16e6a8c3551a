"""What must hold on any table under `v4`, however it is played."""

from itertools import combinations
from random import Random

from hypothesis import given, settings

from afteraction import Game, audit, narrate, parse_scenario, replay
from afteraction import commands as c
from afteraction.game.transcript import as_record
from afteraction.model.language import speaking
from afteraction.scenario.export import scenario_text
from afteraction.text.explain import explain
from tests.geometry.oracle import depth
from tests.rules.test_random_play import ROUNDING
from tests.rules.v4.random_tables import any_ruling, fourth_tables
from tests.support import finish
from tests.tables import random_play, seeds, start


def check_the_choices(game):
    assert (game.pending is None) == (game.state.phase == "Ended")
    for choice in (game.pending.default, *game.pending.choices) if game.pending else ():
        assert game.trial(choice)


def check_the_log(game):
    assert (replay(game.log_bytes()).state, audit(game.log_bytes()).clean) == (game.state, True)
    for moment in game.history.moments():
        english = narrate(moment)
        assert {f"  {line}" for line in english} <= set(explain(game.history, moment.seq))
        with speaking("ru"):
            assert len(narrate(moment)) == len(english)


@settings(max_examples=40)
@given(fourth_tables(), seeds)
def test_every_listed_choice_is_legal_and_no_move_leaves_two_bases_overlapping(table, seed):
    game = start(table, seed)
    before = game.state
    limit = before.scenario.options.tolerance + ROUNDING
    for _ in random_play(game, seed, most=40):
        check_the_choices(game)
        moved = {now.id for was, now in zip(before.teams, game.state.teams, strict=True) if was.base != now.base}
        for one, other in combinations([team for team in game.state.teams if team.on_table], 2):
            assert not moved & {one.id, other.id} or depth(one.base, other.base) <= limit
        before = game.state


@settings(max_examples=30)
@given(fourth_tables(), seeds)
def test_a_game_ends_replays_audits_clean_and_is_told_in_both_languages_and_as_a_record(table, seed):
    game = start(table, seed)
    list(random_play(game, seed))
    check_the_log(finish(game))
    scenario = parse_scenario(scenario_text(as_record(game.history)))
    retold = Game.start(scenario)
    retold.play(scenario.record)
    assert retold.state == game.state


@settings(max_examples=40)
@given(fourth_tables(most_teams=4), seeds)
def test_play_goes_on_whatever_a_referee_allows(table, seed):
    game = start(table, seed)
    rng = Random(seed)
    for _ in random_play(game, seed, most=30):
        any_ruling(game, rng)
        check_the_choices(game)
    check_the_log(game)


@settings(max_examples=15)
@given(fourth_tables(), seeds)
def test_an_undo_goes_back_exactly_and_the_same_move_brings_the_same_dice(table, seed):
    game = start(table, seed)
    while game.pending:
        before = game.state
        move = game.pending.default
        game.submit(move)
        after = game.state
        game.submit(c.Ruling(c.Undo(), "to see it again"))
        assert game.state == before
        game.submit(move)
        assert game.state == after
