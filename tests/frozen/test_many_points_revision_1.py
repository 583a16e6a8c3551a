"""Revision 1 plays the same among terrain of many points. The first release gave revision-1/many-points.jsonl."""

import json
from pathlib import Path

import pytest

from afteraction.geometry import planner
from tests.frozen.test_revision_1 import digest

LINES = (Path(__file__).parent / "revision-1" / "many-points.jsonl").read_text(encoding="utf-8").splitlines()
GAMES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game["seed"])
def test_default_play_gives_the_events_that_it_gave_at_the_first_release(game):
    assert digest(game["table"], game["seed"]) == game["digest"]


@pytest.mark.parametrize("game", GAMES[::2], ids=lambda game: game["seed"])
def test_default_play_gives_those_events_when_every_search_is_by_clusters(game, monkeypatch):
    for threshold in ("MANY", "VERY_MANY", "PATIENCE"):
        monkeypatch.setattr(planner, threshold, 0)
    assert digest(game["table"], game["seed"]) == game["digest"]
