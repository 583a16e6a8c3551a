"""Tables under `v3-full`, in centimetres as in `tests.rules.rulings`. A team has no weapon unless a test arms it."""

from afteraction import Game
from afteraction.model.events import AssaultEnded
from afteraction.scenario.load import resolve_scenario
from tests.rules.rulings import events
from tests.support import rifles, table

FIVE_HITS = "roll 6 6 6 6 6 1; auto; roll 6 6 6 6 6"
"""From one HMG, all saved."""


def full(attackers, defenders, moves="", others=(), att=None, dfn=None, terrain=(), start=None, **options):
    """A game after `moves`. `att` and `dfn` add to the two platoons. `revision` and `specials` are no options."""
    top = {key: options.pop(key) for key in ("revision", "specials") if key in options}
    data = table(attackers, defenders, others, units="cm", rules="v3-full", terrain=list(terrain), options=options)
    data["platoons"][0] |= att or {}
    data["platoons"][1] |= dfn or {}
    game = Game.start(resolve_scenario(data | top | ({"start": start} if start else {})))
    game.play(moves.replace(";", "\n"))
    return game


def duel(moves="", **more):
    return full([rifles("a1")], [rifles("d1", 0, 6)], moves, **more)


def armed(name, profile, x=0, y=0, **more):
    return {"id": name, "profile": profile, "at": [x, y], **more}


def into_an_hmg(moves="", attackers=None, **more):
    """After the charge, with the Defensive Fire declared: six dice are due."""
    return full(attackers or [rifles("a1")], [armed("d1", "hmg", 0, 12)], f"auto; fire; {moves}", **more)


def asked(game):
    """The purpose of the open roll, or else the kind of the open decision."""
    return game.pending and (game.pending.purpose or game.pending.kind)


def dice(game):
    return [(die.name, die.needs) for die in game.pending.dice]


def ending(game):
    (ended,) = events(game, AssaultEnded)
    return ended.rule, ended.winner
