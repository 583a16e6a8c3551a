"""A rule set is a value: this one is made here, with its own graph, distances and rule, and the package plays it."""

import pytest

from afteraction import Game, InputError, Seeded, audit, fork, narrate, parse_scenario, replay
from afteraction import commands as c
from afteraction import events as e
from afteraction.drawing.offline_replay import page
from afteraction.engine.graph import Edge, Graph
from afteraction.engine.play import DecisionPoint
from afteraction.engine.rule import Rule
from afteraction.engine.rule_set import RuleSet
from afteraction.game.transcript import as_record
from afteraction.log.store import MemoryStore
from afteraction.rules import registry
from afteraction.rules.shared.dice import throw
from afteraction.rules.shared.ranges import closest_pair
from afteraction.rules.v3.rule_sets import CORE
from afteraction.scenario.export import scenario_text
from tests.log.forge import forged
from tests.support import DEPTH, assault, breach, finish, rifles, run

BRAWL = Rule("brawl.roll", "reading", "A platoon that gets within 1 inch of the enemy wins on a 4+.")


def roll_off(play):
    play.ask_for_dice(play.state.side, "hit", [e.Due(play.state.side, 4)])


def settle(play, roll):
    (thrown,) = throw(play, BRAWL, roll)
    winner = play.state.side if thrown.result == "pass" else play.state.other_side
    play.emit(e.AssaultWon(winner, BRAWL.id))
    play.end_phase()


def at_grips(table):
    closest = closest_pair(table.state.assaulting_teams(), table.state.defending_teams())
    return closest is not None and closest.within(table.distance["grips"])


def ended(table):
    return e.AssaultEnded(table.state.winner, BRAWL.id)


# It borrows the 3rd edition's charge, with a longer move, and then settles everything with one die.
SKIRMISH = RuleSet(
    id="skirmish",
    revision=1,
    graph=Graph(
        Edge(None, "ChargeIntoContact", "start"),
        Edge("ChargeIntoContact", "RollToHit", "grapple", when=[at_grips]),
        Edge("ChargeIntoContact", "Ended", "stand_off", unless=[at_grips], announces=ended),
        Edge("RollToHit", "Ended", "settle", announces=ended),
        layout=[["ChargeIntoContact", "RollToHit", "Ended"]],
    ),
    begin=CORE.begin,
    phases={"ChargeIntoContact": CORE.phases["ChargeIntoContact"], "RollToHit": roll_off},
    decisions={"charge": CORE.decisions["charge"]},
    rolls={"hit": DecisionPoint(roll_off, {c.Roll: settle})},
    distances={"charge": 7, "across": 1, "shot_at": 5, "longest_detour": 3, "grips": 1},
    preset=CORE.preset,
    rules=(*CORE.rules, BRAWL),
    reasons=CORE.reasons,
)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(registry, "RULE_SETS", [*registry.RULE_SETS, SKIRMISH])


def skirmish(gap, **more):
    return assault([rifles("a1")], [rifles("d1", 0, DEPTH + gap)], rules="skirmish", **more)


def edges(game):
    return [moment.event.trigger for moment in game.history.moments() if isinstance(moment.event, e.PhaseEntered)]


def test_it_plays_by_its_own_graph_and_distances():
    near = skirmish(7)
    near.play("charge a1 d1\ndone\nroll 3")
    assert (edges(near), near.state.winner) == (["start", "grapple", "settle"], "Blue")
    far = finish(skirmish(7.01))
    assert (edges(far), far.state.winner) == (["start", "stand_off"], None)


def test_a_breach_cites_its_own_rule():
    game = skirmish(6)
    game.play("auto")
    found = breach(game, "roll 4 4")
    assert (found.rule, found.basis, found.alternative) == ("brawl.roll", "reading", c.Roll())


def test_it_is_logged_replayed_audited_told_and_drawn(tmp_path):
    log = tmp_path / "skirmish.jsonl"
    with finish(skirmish(6, dice=Seeded("x"), log=log)) as game:
        verdict = audit(log)
    assert (replay(log).state, verdict.clean, verdict.dice.recomputed) == (game.state, True, 1)
    assert 'a1 charges 6" into contact with d1.' in [
        line for moment in replay(log).moments() for line in narrate(moment)
    ]
    assert "brawl.roll (our reading)" in run("audit", log).stdout
    assert BRAWL.text in page(verdict.history, verdict)


def test_it_is_undone_resumed_forked_and_written_out():
    game = skirmish(6)
    game.play("auto\nundo")
    resumed = Game.open(MemoryStore(game.log_bytes()))
    resumed.play("auto\nroll 6")
    assert fork(resumed.history, resumed.history.seq).state == resumed.state
    scenario = parse_scenario(scenario_text(as_record(resumed.history)))
    retold = Game.start(scenario)
    retold.play(scenario.record)
    assert (retold.state.winner, retold.state.teams) == ("Red", resumed.state.teams)


def test_a_forged_log_of_it_is_caught():
    game = skirmish(6)
    game.play("auto\nroll 1")
    log, seq = forged(game.log_bytes(), "assault-won", side="Red")
    assert (audit(log).fault.kind, audit(log).fault.seq) == ("forged", seq)


def test_its_log_is_refused_by_name_where_it_is_not_known(monkeypatch):
    log = finish(skirmish(6)).log_bytes()
    monkeypatch.undo()
    with pytest.raises(InputError, match="unknown rule set 'skirmish'"):
        audit(log)
