"""What must hold on any table under `v3-full`, whatever its options."""

from contextlib import suppress
from itertools import combinations
from random import Random

from hypothesis import given, settings

from afteraction import Game, InputError, Refused, audit, narrate, parse_scenario, replay
from afteraction import commands as c
from afteraction.game.transcript import as_record
from afteraction.model.events import Asked
from afteraction.model.limits import ROUNDS
from afteraction.rules.v3.options import GROUPS
from afteraction.scenario.export import scenario_text
from afteraction.server.errors import Denied
from afteraction.server.seats import allowed
from afteraction.text.explain import explain
from tests.geometry.oracle import depth
from tests.rules.test_random_play import ROUNDING, any_command
from tests.support import finish
from tests.tables import full_tables, lay_out, layouts, random_play, seeds, start


@settings(max_examples=40)
@given(full_tables(), seeds)
def test_there_is_no_dead_end_and_every_listed_choice_is_legal(table, seed):
    game = start(table, seed)
    for _ in random_play(game, seed, most=25):
        assert (game.pending is None) == (game.state.phase == "Ended")
        for choice in (game.pending.default, *game.pending.choices) if game.pending else ():
            assert game.trial(choice)


@settings(max_examples=80)
@given(full_tables(), seeds)
def test_default_play_ends_with_no_breach_and_no_stalemate(table, seed):
    game = finish(start(table, seed))
    assert (game.state.phase, game.state.round < ROUNDS, audit(game.log_bytes()).clean) == ("Ended", True, True)


@settings(max_examples=80)
@given(full_tables(), seeds)
def test_no_move_fall_back_or_bogging_leaves_two_bases_overlapping(table, seed):
    game = start(table, seed)
    before, limit = game.state, game.state.scenario.options.tolerance + ROUNDING
    for _ in random_play(game, seed):
        moved = {now.id for was, now in zip(before.teams, game.state.teams, strict=True) if was.base != now.base}
        for one, other in combinations([team for team in game.state.teams if team.on_table], 2):
            assert not moved & {one.id, other.id} or depth(one.base, other.base) <= limit
        before = game.state


@settings(max_examples=40)
@given(full_tables(), seeds)
def test_a_game_replays_audits_and_exports_to_the_same_state_and_repeats_to_the_same_bytes(table, seed):
    game, again = start(table, seed), start(table, seed)
    assert len(list(random_play(game, seed))) == len(list(random_play(again, seed)))
    assert game.log_bytes() == again.log_bytes()
    assert (replay(game.log_bytes()).state, audit(game.log_bytes()).clean) == (game.state, True)
    scenario = parse_scenario(scenario_text(as_record(game.history)))
    retold = Game.start(scenario)
    retold.play(scenario.record)
    assert retold.state == game.state


@settings(max_examples=30)
@given(full_tables(), seeds)
def test_an_undo_goes_back_exactly_and_the_same_move_brings_the_same_dice(table, seed):
    game = start(table, seed)
    while game.pending:
        before, move = game.state, game.pending.default
        game.submit(move)
        after = game.state
        game.submit(c.Ruling(c.Undo(), "to see it again"))
        assert game.state == before
        game.submit(move)
        assert game.state == after


def any_full_command(state, rng):
    name = rng.choice(state.teams).id
    own = [c.Fire((c.Shooter(name),)), c.Sacrifice(name), c.Breakthrough(), c.Roll((c.Die("fail"),))]
    return rng.choice(own) if rng.random() < 0.25 else any_command(state, rng)


@settings(max_examples=80)
@given(full_tables(most_teams=4), seeds)
def test_play_goes_on_whatever_a_referee_allows(table, seed):
    game, rng = start(table, seed), Random(seed)
    for _ in random_play(game, seed, most=30):
        with suppress(Refused, InputError):
            game.submit(c.Ruling(any_full_command(game.state, rng), "as played"))
        assert (game.pending is None) == (game.state.phase == "Ended")
    assert audit(game.log_bytes()).clean


@settings(max_examples=15)
@given(full_tables(most_teams=4), seeds)
def test_every_event_can_be_told_and_explained(table, seed):
    history = finish(start(table, seed)).history
    for moment in history.moments():
        assert {f"  {line}" for line in narrate(moment)} <= set(explain(history, moment.seq))


@settings(max_examples=30)
@given(full_tables(), seeds)
def test_a_seat_answers_its_own_decisions_and_a_roll_decides_nothing_for_the_enemy(table, seed):
    game = start(table, seed)

    def may(side, command):
        with suppress(Denied, Refused):
            return bool(allowed(game, side, command))
        return False

    while waiting := game.pending:
        enemy = game.state.scenario.opponent(waiting.side)
        assert (may(waiting.side, waiting.default), may(enemy, waiting.default)) == (True, False)
        if may(waiting.side, c.Roll()):
            asked = [moment.event.decision for moment in game.trial(c.Roll()) if isinstance(moment.event, Asked)]
            assert {decision.side for decision in asked[:-1]} <= {waiting.side}
        game.submit(waiting.default)


@settings(max_examples=40)
@given(layouts(), seeds)
def test_with_every_group_off_it_plays_as_the_core_does(layout, seed):
    core = finish(start(lay_out(layout), seed))
    bare = finish(start(lay_out(layout, dict.fromkeys(GROUPS, False), rules="v3-full"), seed))
    assert [batch.events for batch in bare.history.batches[1:]] == [batch.events for batch in core.history.batches[1:]]
