"""Tables in centimetres, where a medium base is 5 wide and 3.2 deep and the limits are 5, 10 and 20."""

import pytest

from afteraction import Game, Refused
from afteraction.model.units import UNIT
from afteraction.scenario.load import resolve_scenario
from tests.support import table
from tests.tables import turned

TOUCH = 3.2
"""How far ahead of one medium base the centre of another is when they touch."""

TOUCH_TANK = 4.6

on_turned_tables = pytest.mark.parametrize("angle", [0, 90, 30, 217.3])
in_both_units = pytest.mark.parametrize(("units", "inch", "mm"), [("cm", 2.5, 0.1), ("in", 1, 1 / 25.4)])


def fight(attackers, defenders, moves="", others=(), angle=0, units="cm", **more):
    """A game after `moves`. `angle` turns the table, but not the places named in moves."""
    game = Game.start(resolve_scenario(turned(table(attackers, defenders, others, units=units, **more), angle)))
    game.play(moves.replace(";", "\n"))
    return game


def wall(y, left=-20, right=20, **more):
    return {"kind": "wall", "points": [[left, y], [right, y]], **more}


def area(kind, left, bottom, right, top):
    return {"kind": kind, "points": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def at(game, name):
    unit = UNIT[game.state.scenario.units]
    return pytest.approx(tuple(value / unit for value in game.state.team(name).base.centre), abs=0.01)


def status(game, name):
    return game.state.team(name).status


def rollers(game):
    return [die.name for die in game.pending.dice]


def events(game, kind):
    return [event for batch in game.history.batches for event in batch.events if isinstance(event, kind)]


def refusal(game, move):
    with pytest.raises(Refused) as refused:
        game.play(move)
    return refused.value


def cited(game, move):
    return [breach.rule for breach in refusal(game, move).breaches]
