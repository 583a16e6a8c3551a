"""The frames that a page shows."""

import pytest

from afteraction.drawing.frames import storyboard
from afteraction.drawing.shapes import LAYERS
from afteraction.game.history import replay
from tests.support import REPLAYS, assault, rifles


def scenes(frames):
    """The pieces on show at each seq."""
    found, pieces = {}, {}
    for frame in frames:
        found[frame.seq] = pieces = {key: piece for key, piece in (pieces | frame.changes).items() if piece}
    return found


@pytest.mark.parametrize("log", sorted(REPLAYS.rglob("*.jsonl")), ids=lambda log: log.stem)
def test_a_page_that_joins_halfway_sees_what_one_that_saw_it_all_does(log):
    history = replay(log)
    whole, after = storyboard(history), history.batches[len(history.batches) // 2 - 1].seq
    seen = scenes(whole.frames)
    assert scenes(storyboard(history, after).frames) == {seq: pieces for seq, pieces in seen.items() if seq > after}
    assert {key.split("/")[0] for pieces in seen.values() for key in pieces} <= set(LAYERS)
    lit = {shape.attributes.get("data-phase") for shape in whole.diagram.children}
    assert {frame.phase for frame in whole.frames if frame.round} <= lit


def test_dice_are_shown_with_what_they_needed():
    (roll,) = (frame for frame in storyboard(replay(REPLAYS / "house.jsonl")).frames if frame.seq == 13)
    assert [(die.name, die.face, die.needs, die.good) for die in roll.dice[2:]] == [
        ("p3", 3, "3+", True),
        ("lt", 6, "3+", True),
    ]


@pytest.mark.parametrize(
    ("name", "kind", "rule"), [("uneven-allocation", "breach", "allocate.even"), ("close-call", "close", "win.check")]
)
def test_a_breach_or_close_call_is_marked_with_its_rule(name, kind, rule):
    shown = storyboard(replay(REPLAYS / "disputes" / f"{name}.jsonl"))
    assert (kind, rule) in [(mark.kind, mark.rule) for frame in shown.frames for mark in frame.marks]
    assert shown.rules[rule][0] == f"{rule} (rulebook)"


def test_an_undo_takes_its_route_off_the_table_and_leaves_a_branch():
    game = assault([rifles("a1"), rifles("a2", 3)], [rifles("d1", 0, 3), rifles("d2", 3, 3)])
    for move in ("charge a1 d1", "undo", "charge a2 d2"):
        game.play(move)
    shown = storyboard(game.history)
    routes = [[key for key in pieces if key.startswith("route/")] for pieces in scenes(shown.frames).values()]
    assert routes[-3:] == [["route/a1"], [], ["route/a2"]]
    assert sorted(branch.current for branch in shown.branches) == [False, True]
