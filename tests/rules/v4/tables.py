"""Tables under `v4`, in centimetres as in `tests.rules.rulings`. A team has no weapon unless a test arms it."""

from afteraction import Game
from afteraction.scenario.load import resolve_scenario
from tests.rules.rulings import TOUCH
from tests.support import rifles, table


def fourth_table(attackers, defenders, others=(), att=None, dfn=None, **more):
    """`att` and `dfn` add to the two platoons. Every platoon is Trained, Confident and hit on 3+."""
    data = table(attackers, defenders, others, units="cm", rules="v4", **more)
    platoons = [{"hit_on": "aggressive"} | one for one in data["platoons"]]
    platoons[0] |= att or {}
    platoons[1] |= dfn or {}
    return data | {"platoons": platoons}


def fourth(attackers, defenders, moves="", **more):
    """A game after `moves`."""
    game = Game.start(resolve_scenario(fourth_table(attackers, defenders, **more)))
    game.play(moves.replace(";", "\n"))
    return game


def duel(moves="", **more):
    """One team a side, already touching."""
    return fourth([rifles("a1")], [rifles("d1", 0, TOUCH)], moves, **more)


def rank(prefix, count, y=0, **more):
    """Side by side, each touching only the team straight ahead of it."""
    return [rifles(f"{prefix}{number + 1}", 5.5 * number, y, **more) for number in range(count)]


def weapon(name="rifle", rof=1, anti_tank=2, firepower=6, **more):
    return {"name": name, "rof": rof, "anti_tank": anti_tank, "firepower": firepower, **more}


def shooter(name="d1", x=0, y=TOUCH, **figures):
    return rifles(name, x, y, weapons=[weapon(**figures)])


def roll(face, count):
    return "roll" + f" {face}" * count


ROCKET = weapon("rocket", anti_tank=10, firepower=5)
