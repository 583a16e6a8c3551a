"""The transitions that `v3-full` adds."""

from afteraction.model.events import PhaseEntered
from afteraction.rules.v3 import graph
from tests.rules.full.tables import FIVE_HITS, duel, full, into_an_hmg
from tests.rules.rulings import events
from tests.support import gun, platoon, rifles, tank


def test_every_further_transition_is_fired_in_play_and_logged():
    pair, thin = [rifles("a1"), rifles("a2", 0, -30)], {"lost": 5}
    shot, lost = "! set a2 removed # a mine", "roll 6 1 1 1 1 1; auto; roll 1"
    guns = [gun("a1"), gun("a2", 0, -30)]
    games = [
        full([rifles("a1")], [tank("d1", 0, 8)], "roll 1"),
        full(pair, [tank("d1", 0, 8)], f"{shot}; roll 1; roll 6", att=thin),
        full(pair, [rifles("d1", 0, 30)], f"{shot}; done", att=thin),
        into_an_hmg(f"{FIVE_HITS}; roll 6; auto; fire; {FIVE_HITS}; done", att={"special": ["banzai"]}),
        into_an_hmg(f"{shot}; {FIVE_HITS}", pair, att=thin),
        into_an_hmg(lost, pair),
        into_an_hmg(lost, pair, att=thin),
        full(pair, [rifles("d1", 0, 6)], f"{shot}; roll 6; auto; done", att=thin),
        full(
            pair,
            [rifles("d1", 0, 6)],
            f"{shot}; roll 1; counterattack",
            att=thin,
            start={"round": 100, "assaulting": ["att"]},
        ),
        duel("roll 6; auto; breakthrough", others=[platoon("two", "Blue", [rifles("t1", 16)])], breakthrough_range=20),
        full(guns, [gun("d1", 0, 12)], f"counterattack; {shot}; done", att=thin, start={"phase": "RollToHit"}),
    ]
    logged = {(e.trigger, e.source, e.phase) for game in games for e in events(game, PhaseEntered)}
    core, whole = ({(edge.name, edge.source, edge.target) for edge in one.edges} for one in (graph.CORE, graph.FULL))
    assert whole - logged <= core
