"""What must hold on any table, however it is played."""

from contextlib import suppress
from itertools import combinations
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from afteraction import InputError, Refused, audit, replay
from afteraction import commands as c
from afteraction.engine.pending import pending
from afteraction.game.engines import engine_for
from afteraction.model.events import TeamCharged
from tests.geometry.oracle import depth, shape
from tests.tables import random_play, seeds, start, tables, turned

ROUNDING = 25  # micrometres


@settings(max_examples=60)
@given(tables(), seeds)
def test_there_is_no_dead_end_and_every_listed_choice_is_legal(table, seed):
    game = start(table, seed)
    for _ in random_play(game, seed, most=30):
        assert (game.pending is None) == (game.state.phase == "Ended")
        for choice in (game.pending.default, *game.pending.choices) if game.pending else ():
            assert game.trial(choice)


@settings(max_examples=80)
@given(tables(), seeds)
def test_default_play_ends_with_no_breach(table, seed):
    game = start(table, seed)
    while game.pending:
        game.submit(c.Auto())
    assert game.state.phase == "Ended"
    assert audit(game.log_bytes()).clean


@settings(max_examples=80)
@given(tables(), seeds)
def test_no_two_bases_ever_overlap_beyond_the_tolerance(table, seed):
    game = start(table, seed)
    limit = game.state.scenario.options.tolerance + ROUNDING
    for _ in random_play(game, seed):
        standing = [team for team in game.state.teams if team.status != "removed"]
        for one, other in combinations(standing, 2):
            if one.id in game.state.moved or other.id in game.state.moved:
                assert depth(one.base, other.base) <= limit


@settings(max_examples=40)
@given(tables(), seeds)
def test_a_planned_charge_that_makes_contact_adds_no_overlap(table, seed):
    game = start(table, seed)
    while game.pending and game.pending.kind == "charge":
        before = game.state
        for event in game.submit(game.pending.default).events:
            if isinstance(event, TeamCharged):
                was = before.team(event.team).base
                others = [team.base for team in before.teams if team.id != event.team and team.status != "removed"]
                assert all(depth(event.base, other) <= depth(was, other) + ROUNDING for other in others)
                assert abs(shape(event.base).distance(shape(before.team(event.enemy).base)) - event.gap) < 2


@settings(max_examples=40)
@given(tables(), seeds)
def test_the_log_replays_to_the_live_state_after_every_command_and_audits_clean(table, seed):
    game = start(table, seed)
    for _ in random_play(game, seed, most=40):
        assert replay(game.log_bytes()).state == game.state
    assert audit(game.log_bytes()).clean


@settings(max_examples=30)
@given(tables(), seeds)
def test_the_same_seed_gives_the_same_bytes(table, seed):
    def log():
        game = start(table, seed)
        list(random_play(game, seed))
        return game.log_bytes()

    assert log() == log()


@settings(max_examples=50)
@given(tables(), seeds)
def test_what_the_engine_remembers_changes_no_answer(table, seed):
    game, rng = start(table, seed), Random(seed)
    for _ in random_play(game, seed, most=25):
        if rng.random() < 0.15:
            game.submit(c.Ruling(c.Undo(), "to plan on an earlier table"))
        if game.pending and game.pending.kind == "charge":
            cached = game.pending.default, game.pending.choices
            afresh = pending(engine_for(game.state.scenario), game.state)
            assert (afresh.default, afresh.choices) == cached


def any_command(state, rng):
    def name():
        return rng.choice(state.teams).id

    place = rng.randint(-120_000, 120_000), rng.randint(-120_000, 120_000)
    return rng.choice(
        [
            c.Place(name(), place),
            c.SetStatus(name(), rng.choice(["active", "bogged", "bailed", "wrecked", "removed"])),
            c.Charge(name(), name(), rng.choice([None, (place,)])),
            c.Hold(name()),
            c.Roll((c.Die(6, name()),)),
            c.Allocate(tuple(c.Target(name()) for _ in state.hits)),
            c.AntiTank((name(),)),
            c.Take(name(), name()),
            c.Counterattack(),
            c.Move(name(), (place,)),
            c.Done(),
        ]
    )


@settings(max_examples=60)
@given(tables(most_teams=4), seeds)
def test_play_goes_on_whatever_a_referee_allows(table, seed):
    game, rng = start(table, seed), Random(seed)
    for _ in random_play(game, seed, most=30):
        with suppress(Refused, InputError):
            game.submit(c.Ruling(any_command(game.state, rng), "as played"))
        assert (game.pending is None) == (game.state.phase == "Ended")
    assert audit(game.log_bytes()).clean


@settings(max_examples=60)
@given(tables(), st.floats(0, 360))
def test_turning_and_shifting_the_table_changes_no_choice(table, angle):
    def listed(layout):
        return {(type(move), *msgspec.structs.astuple(move)[:2]) for move in start(layout).pending.choices}

    assert listed(turned(table, round(angle, 3), (31.7, -12.9))) == listed(table)
