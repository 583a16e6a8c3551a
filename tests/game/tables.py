"""The small assault that the tests of the game and the log share."""

from afteraction import Game
from afteraction.scenario.load import resolve_scenario
from tests.support import rifles, table

OPENING = "charge a1 d1\ncharge a2 d2\ndone"
FIGHT = f"{OPENING}\nroll 6 1\nallocate d1"


def skirmish(**more):
    """Two rifle teams a side, a short charge apart."""
    return resolve_scenario(table([rifles("a1"), rifles("a2", 3)], [rifles("d1", 0, 3), rifles("d2", 3, 3)], **more))


def played(moves="", dice=None, log=None, **more):
    game = Game.start(skirmish(**more), dice=dice, log=log)
    game.play(moves)
    return game


def faces(batch):
    return [thrown.face for event in batch.events for thrown in getattr(event, "dice", ())]
