"""A move that is retyped as it was printed is the same move."""

import re

from hypothesis import given, settings

from afteraction import commands as c
from afteraction import events as e
from afteraction import narrate
from afteraction.text.explain import explain
from tests.tables import full_tables, seeds, start, tables


def as_narrated(moment):
    (sentence,) = narrate(moment)
    return f"move {moment.event.team} {re.search(', (to .*)[.]$', sentence)[1]}"


def as_explained(history, moment):
    line = next(line for line in explain(history, moment.seq) if "Route:" in line)
    _, *via, end = line.split(": ")[1].split(" → ")
    return f"charge {moment.event.team} {moment.event.enemy} to {end}" + (f" via {' '.join(via)}" if via else "")


@settings(max_examples=40)
@given(tables(most_teams=4) | full_tables(most_teams=4), seeds)
def test_every_route_of_default_play_can_be_retyped(table, seed):
    game = start(table, seed)
    while game.pending:
        move = game.pending.default
        batch = game.submit(move)
        moment = next(game.history.moments(batch.first))
        if isinstance(move, c.Charge | c.Move) and moment.event.length:
            typed = as_narrated(moment) if isinstance(moment.event, e.TeamMoved) else as_explained(game.history, moment)
            game.undo()
            assert game.play(typed)[0].events == batch.events
