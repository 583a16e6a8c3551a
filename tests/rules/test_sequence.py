"""The phase graph, starting in the middle, rulings, and the two pure functions."""

from functools import reduce

import msgspec
import pytest

from afteraction import InputError, Refused, audit, decide, evolve
from afteraction import commands as c
from afteraction.model.events import AnswerAssumed, PhaseEntered, RulingMade, TeamPlaced
from afteraction.rules.v3 import graph
from tests.rules.rulings import TOUCH, at, events, fight, refusal, rollers, status
from tests.support import breach, gun, platoon, rifles, tank, truck

ROUND = ["ChargeIntoContact", "RollToHit", "Allocate", "Saves", "MarkDestroyed", "CheckWin"]


def duel(moves="", **more):
    return fight([rifles("a1")], [rifles("d1", 0, 6)], moves, **more)


def test_every_transition_of_the_core_is_fired_in_play_and_logged(monkeypatch):
    fired = []
    monkeypatch.setattr(graph.CORE.machine, "after_state_change", lambda _: fired.append(True))
    second = platoon("two", "Blue", [rifles("t1", 8)])
    games = [
        duel("roll 6; auto; done"),
        duel("roll 1; counterattack"),
        duel("roll 1; break-off; done"),
        duel("roll 1; counterattack def; done", others=[second]),
        duel("roll 1; counterattack", start={"round": 100, "assaulting": ["att"]}),
        fight([rifles("a1")], [truck("d1", 0, 6)], "roll 1"),
        fight([rifles("a1")], [rifles("d1", 0, 30)], "done"),
        fight([gun("a1")], [gun("d1", 0, 12)], "done; counterattack; done", start={"round": 2, "assaulting": ["att"]}),
    ]
    logged = [(e.trigger, e.source, e.phase) for game in games for e in events(game, PhaseEntered)]
    assert set(logged) == {(edge.name, edge.source, edge.target) for edge in graph.CORE.edges}
    assert len(fired) == len(logged) - 2  # a [start] enters its phase by no edge


def test_a_round_passes_through_phases_that_have_nothing_to_do():
    assert [event.phase for event in events(duel("roll 1"), PhaseEntered)] == [*ROUND, "Motivation"]


@pytest.mark.parametrize(
    ("before", "move"),
    [
        ("", "allocate d1"),
        ("", "counterattack"),
        ("", "move a1 to 1,1"),
        ("auto", "charge a1 d1"),
        ("auto", "done"),
        ("roll 6; auto", "roll 6"),
        ("roll 6; auto; done", "auto"),
    ],
)
def test_a_move_must_answer_the_open_decision_and_no_ruling_helps(before, move):
    game = duel(before)
    assert breach(game, move).rule == "sequence"
    assert not refusal(game, f"! {move} # we insist").rulable


def test_a_roll_closes_what_is_open_and_the_log_says_what_was_assumed():
    game = fight([rifles("a1")], [tank("d1", 0, 8)], "roll 6; roll 1")
    assert {event.decision for event in events(game, AnswerAssumed)} == {"charge", "allocate"}
    assert status(game, "d1") == "bailed"


def test_decide_and_evolve_change_nothing_and_always_agree():
    game = duel()
    for command in [c.Charge("a1", "d1"), c.Done(), c.Roll((c.Die(6),)), c.Allocate((c.Target("d1"),)), c.Done()]:
        state, before = game.state, msgspec.json.encode(game.state)
        decided = decide(state, command)
        after = reduce(evolve, decided, state)
        assert tuple(game.submit(command).events) == decided == decide(state, command)
        assert (after, msgspec.json.encode(state)) == (game.state, before)


@pytest.mark.parametrize("command", [c.Roll(), c.Auto(), c.Undo()])
def test_decide_draws_no_dice_and_knows_no_history(command):
    with pytest.raises(InputError, match="Game"):
        decide(duel("auto").state, command)


@pytest.mark.parametrize(
    ("phase", "hits", "kind"),
    [
        ("ChargeIntoContact", [], "charge"),
        ("RollToHit", [], "roll"),
        ("Allocate", ["d1"], "allocate"),
        ("CheckWin", [], "respond"),
        ("Motivation", ["d1"], "roll"),
    ],
)
def test_play_starts_in_the_middle_with_the_teams_where_they_stand(phase, hits, kind):
    game = duel(start={"round": 2, "phase": phase, "assaulting": ["def"], "hits": hits})
    assert (game.state.round, game.state.side, game.pending.kind) == (2, "Blue", kind)
    assert (events(game, PhaseEntered)[0].phase, at(game, "d1")) == (phase, (0, 6))


def test_a_team_held_at_the_start_has_no_die():
    start = {"phase": "RollToHit", "assaulting": ["att"], "held": ["a2"]}
    assert rollers(fight([rifles("a1"), rifles("a2", 5)], [rifles("d1", 0, TOUCH)], start=start)) == ["a1"]


def test_a_start_cannot_give_a_hit_to_a_team_out_of_reach():
    with pytest.raises(InputError, match="a1 is 6 cm"):
        fight(
            [rifles("a1")], [rifles("d1", 0, 9.2)], start={"phase": "Allocate", "assaulting": ["att"], "hits": ["a1"]}
        )


def test_a_ruling_lets_an_uneven_allocation_stand_and_says_what_it_broke():
    game = fight([rifles("a1"), rifles("a2", 5)], [rifles("d1", 0, TOUCH), rifles("d2", 5, TOUCH)], "roll 6 6")
    game.play("! allocate d1 d1 # agreed")
    (ruling,) = events(game, RulingMade)
    assert (ruling.reason, ruling.findings[0].rule, status(game, "d2")) == ("agreed", "allocate.even", "active")
    assert audit(game.log_bytes()).clean


def test_a_ruling_lets_a_named_die_too_many_stand_but_not_an_unnamed_one():
    game = fight([rifles("a1"), rifles("a2", 20)], [rifles("d1", 0, TOUCH)], "done")
    assert not refusal(game, "! roll 1 6 # as played").rulable
    game.play("! roll a1=1 a2=6 # as played\nauto")
    assert status(game, "d1") == "removed"


def test_a_needless_test_that_a_ruling_allows_counts():
    assert breach(duel("roll 1; ! roll 1 # rolled anyway"), "counterattack").rule == "motivation.test"


def test_a_ruling_lets_a_skipped_test_stand():
    assert fight([tank("a1")], [rifles("d1", 0, 6)], "roll 1; ! counterattack # forgot").state.round == 2


@pytest.mark.parametrize("command", [c.Place("a1", (0, 0)), c.SetStatus("d1", "removed")])
def test_only_a_ruling_corrects_the_table(command):
    with pytest.raises(Refused, match="ruling"):
        duel().submit(command)


def test_a_correction_asks_the_open_decision_afresh():
    game = fight([rifles("a1"), rifles("a2", 20)], [rifles("d1", 0, TOUCH)], "done; ! place a2 6,0 # knocked")
    assert (rollers(game), events(game, TeamPlaced)[0].rule) == (["a1", "a2"], "table.correct")
    game.play("! set a1 removed # shot earlier")
    assert rollers(game) == ["a2"]


def test_a_refusal_offers_a_legal_move_of_the_same_team():
    game = duel()
    game.submit(breach(game, "charge a1 d1 to 0,1").alternative)
    assert at(game, "a1") == (0, 2.8)
