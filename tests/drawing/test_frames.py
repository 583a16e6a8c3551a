"""The frames that a page shows."""

import re
from typing import get_args

import pytest

from afteraction.auditing.verdict import audit, audit_record
from afteraction.drawing.frames import storyboard
from afteraction.drawing.offline_replay import telling
from afteraction.drawing.shapes import LAYERS
from afteraction.game.history import replay
from afteraction.model.language import speaking
from afteraction.model.options import Options
from afteraction.model.phases import Phase
from afteraction.rules.registry import RULE_SETS, every_rule
from afteraction.scenario.load import resolve_scenario
from tests.support import REPLAYS, assault, rifles, table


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
    ("name", "kind", "rule", "cited"),
    [
        ("uneven-allocation", "breach", "allocate.even", "Spreading hits evenly (rulebook)"),
        ("close-call", "close", "win.check", "Winning the assault (rulebook)"),
    ],
)
def test_a_breach_or_close_call_is_marked_with_its_rule(name, kind, rule, cited):
    shown = storyboard(replay(REPLAYS / "disputes" / f"{name}.jsonl"))
    assert (kind, rule) in [(mark.kind, mark.rule) for frame in shown.frames for mark in frame.marks]
    assert shown.rules[rule][0] == cited


def test_every_rule_and_rule_set_has_a_name():
    assert [one.id for one in (*every_rule().values(), *RULE_SETS) if not one.name] == []


@pytest.mark.parametrize("log", sorted(REPLAYS.rglob("*.jsonl")), ids=lambda log: log.stem)
def test_a_replay_says_nothing_by_the_id_of_a_rule_a_rule_set_a_phase_or_an_option(log):
    told = telling(replay(log), audit(log))
    shown = told.storyboard
    texts = [*told.verdict, *shown.facts, *(" ".join(rule) for rule in shown.rules.values())]
    for frame in shown.frames:
        texts += [frame.heading, *frame.lines]
    ids = {*every_rule(), *(rule_set.id for rule_set in RULE_SETS), *Options.__struct_fields__, *get_args(Phase)}
    codes = {name for name in ids if re.search(r"[._\d]|[a-z][A-Z]", name)}
    assert codes & {word.rstrip(".") for word in re.findall(r"[\w.-]+", " ".join(texts))} == set()


def test_an_undo_takes_its_route_off_the_table_and_leaves_a_branch():
    game = assault([rifles("a1"), rifles("a2", 3)], [rifles("d1", 0, 3), rifles("d2", 3, 3)])
    for move in ("charge a1 d1", "undo", "charge a2 d2"):
        game.play(move)
    shown = storyboard(game.history)
    routes = [[key for key in pieces if key.startswith("route/")] for pieces in scenes(shown.frames).values()]
    assert routes[-3:] == [["route/a1"], [], ["route/a2"]]
    assert sorted(branch.current for branch in shown.branches) == [False, True]


def test_a_verdict_is_told_in_the_language_of_its_telling_whatever_that_of_its_audit():
    teams = [rifles("a1"), rifles("a2", 0, -7)], [rifles("d1", 0, 3)]
    scenario = resolve_scenario(table(*teams, record={"moves": "charge a1 d1\ndone\nroll 6 6"}))
    with speaking("ru"):
        in_russian = audit_record(scenario)
    in_english = audit_record(scenario)
    assert in_english.stopped
    assert telling(in_russian.history, in_russian).verdict == telling(in_english.history, in_english).verdict
