"""A breach is drawn with the teams and the measurements that it rests on."""

import re
from contextlib import suppress
from random import Random

import pytest

from afteraction.auditing.verdict import audit_record
from afteraction.drawing.evidence import Evidence
from afteraction.drawing.frames import storyboard
from afteraction.drawing.offline_replay import telling
from afteraction.drawing.shapes import markup
from afteraction.drawing.svg import picture
from afteraction.engine.decide import judge
from afteraction.engine.refusal import Refused
from afteraction.game.dice import Seeded
from afteraction.game.game import Game
from afteraction.game.history import replay
from afteraction.model import commands as c
from afteraction.model.errors import InputError
from afteraction.model.units import show
from afteraction.scenario.load import load_scenario, resolve_scenario
from tests.drawing.test_frames import scenes
from tests.support import REPLAYS, rifles, table


def labels(pieces):
    return [
        re.sub("<[^>]*>", "", markup(piece)).replace("&gt;", ">")
        for key, piece in pieces.items()
        if key.startswith("label/")
    ]


def ringed(pieces):
    return {key[5:]: piece.attributes["class"] for key, piece in pieces.items() if key.startswith("ring/")}


def at_the_breach(shown):
    seq = next(frame.seq for frame in shown.frames if any(mark.kind == "breach" for mark in frame.marks))
    return scenes(shown.frames)[seq]


@pytest.mark.parametrize(
    ("dispute", "at_fault", "involved", "measured"),
    [
        ("die-too-many", "r3", ["g1"], ['3.14" > 2"']),
        ("uneven-allocation", "g1", ["g2", "r1", "r2"], ['0.23" ≤ 2"', '0" ≤ 2"']),
        ("v4-third-rank", "s3", ["g1"], ['2.52"']),
    ],
)
def test_each_dispute_shows_its_teams_and_measurements(dispute, at_fault, involved, measured):
    pieces = at_the_breach(storyboard(replay(REPLAYS / "disputes" / f"{dispute}.jsonl")))
    assert ringed(pieces) == {at_fault: "at-fault"} | dict.fromkeys(involved, "involved")
    assert labels(pieces) == measured


def test_a_picture_of_a_breach_has_the_same_evidence():
    drawn = picture(replay(REPLAYS / "disputes" / "die-too-many.jsonl"), 12)
    assert 'class="at-fault"' in drawn
    assert '>3.14" &gt; 2"<' in drawn


def test_a_breach_in_a_roll_is_shown_with_that_roll():
    shown = storyboard(replay(REPLAYS / "disputes" / "die-too-many.jsonl"))
    (breach,) = (frame for frame in shown.frames if frame.seq == 12)
    assert [die.face for die in breach.throws[-1].dice] == [2, 3, 6]


def test_the_move_that_a_record_stops_at_gets_a_frame_and_the_replay_opens_there():
    teams = [rifles("a1"), rifles("a2", 0, -7)], [rifles("d1", 0, 3)]
    verdict = audit_record(resolve_scenario(table(*teams, record={"moves": "charge a1 d1\ndone\nroll 6 6"})))
    told = telling(verdict.history, verdict)
    assert told.opens == told.storyboard.frames[-1].seq
    assert labels(at_the_breach(told.storyboard)) == ['8.74" > 2"']


def wild_move(game, rng):
    """Most of these break a rule."""
    state = game.state
    own = rng.choice(state.fighters(game.pending.side) or state.teams)
    other = rng.choice([team for team in state.teams if team.platoon != own.platoon])
    x, y = own.base.centre
    route = ((x + rng.randint(-160_000, 160_000), y + rng.randint(-160_000, 160_000)),)
    targets = state.fighters(state.side if state.phase == "DefensiveFire" else state.other_side) or state.teams
    dice = (*(c.Die(3, die.name) for die in game.pending.dice), c.Die(3, own.id))
    moves = {
        "charge": [c.Charge(own.id, other.id), c.Charge(own.id, other.id, route), c.Hold(own.id), c.Done()],
        "roll": [c.Roll(dice), c.Roll(tuple(c.Die(3) for _ in dice)), c.Counterattack()],
        "allocate": [c.Allocate((c.Target(rng.choice(targets).id),) * len(state.hits))],
        "fire": [c.Fire((c.Shooter(own.id),))],
        "take": [c.Take(own.id, other.id)],
        "respond": [c.Counterattack((own.platoon,))],
    }
    return rng.choice(moves.get(game.pending.kind, [c.Move(own.id, route)]))


def breaches_in(name):
    """Each with the state that it was committed in, and its evidence."""
    rng = Random(name)
    game = Game.start(load_scenario(REPLAYS / f"{name}.toml"), dice=Seeded(name))
    engine = game.history.engine
    while game.pending:
        for _ in range(6):
            with suppress(InputError):
                try:
                    play = judge(engine, game.state, c.LetStand(wild_move(game, rng)))
                    findings, after = play.findings, play.events[1:]
                except Refused as refused:
                    findings, after = refused.findings, []
                for finding in findings:
                    yield finding, game.state, Evidence(engine, game.state, [finding], after), bool(after)
        game.submit(game.pending.default)


@pytest.mark.parametrize("name", ["hedgerow", "two-platoons", "komissar", "pillbox", "v4-orchard", "v4-wood"])
def test_whatever_the_breach_its_team_is_ringed_and_each_length_in_its_sentence_is_drawn(name):
    lengths_checked = 0
    for finding, state, evidence, stood in breaches_in(name):
        pieces = evidence.pieces()
        facts = finding.facts
        for fact in ("team", "enemy", "other", "first", "scorer"):
            assert fact not in facts or facts[fact] in ringed(pieces), finding
        # How far a team falls short is no line on the table, and a detour may go on beyond the move.
        if stood and finding.reason not in ("falls-short", "detour"):
            for fact in facts.keys() & {"distance", "length", "nearest", "before", "gap"}:
                assert show(facts[fact], state.scenario.units) in " ".join(labels(pieces)).split(), finding
                lengths_checked += 1
    assert lengths_checked
