"""Revision 1 plays the same for ever. Each line of revision-1/games.jsonl is a table and a digest of its game.

The digests were taken with the first release, and are never taken again. If one fails, a rule, default play or a
ready-made profile has changed: put that change behind an option of a newer revision.
"""

import json
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from afteraction import Game, Seeded, parse_scenario

LINES = (Path(__file__).parent / "revision-1" / "games.jsonl").read_text(encoding="utf-8").splitlines()
GAMES = [json.loads(line) for line in LINES]


def digest(table, seed):
    """Of the resolved scenario, and of every command and event of seeded default play."""
    game = Game.start(parse_scenario(json.dumps({**table, "revision": 1})), dice=Seeded(seed))
    while game.pending:
        game.submit(game.pending.default)
    opening, *batches = game.history.batches
    played = [game.history.scenario, opening.events[1:], [(batch.commands, batch.events) for batch in batches]]
    return sha256(msgspec.json.encode(played)).hexdigest()[:32]


@pytest.mark.parametrize("first", range(0, len(GAMES), 40))
def test_default_play_gives_the_events_that_it_gave_at_the_first_release(first):
    games = GAMES[first : first + 40]
    now = {game["seed"]: digest(game["table"], game["seed"]) for game in games}
    assert now == {game["seed"]: game["digest"] for game in games}
