"""An audit names the first entry that cannot be trusted, and lists what a referee would ask about."""

import pytest

from afteraction import Game, InputError, LogDamaged, Seeded, audit, audit_record, fork, replay
from afteraction import commands as c
from afteraction.game import dice
from afteraction.log.store import MemoryStore
from tests.game.tables import FIGHT, OPENING, faces, played, skirmish
from tests.log.forge import chained, entries, first, forged

GAME = played(FIGHT)
LOG, RECEIPT = GAME.log_bytes(), GAME.history.head
LINES = LOG.splitlines(keepends=True)
TOO_FAR = "charge a1 d1 to 0,1.74 via -3,0"


def fault(log, **more):
    verdict = audit(log, **more)
    assert not verdict.clean
    return verdict.fault.kind, verdict.fault.seq


@pytest.mark.parametrize("expect", [None, RECEIPT, f" {RECEIPT[:16].upper()}\n"])
def test_an_honest_log_is_clean(expect):
    verdict = audit(LOG, expect=expect)
    assert (verdict.clean, verdict.incidents, verdict.history.state) == (True, (), GAME.state)


@pytest.mark.parametrize("expect", ["", RECEIPT[:15], "z" * 64])
def test_a_receipt_that_would_prove_nothing_is_refused(expect):
    with pytest.raises(InputError, match="a receipt is"):
        audit(LOG, expect=expect)


def test_a_changed_dropped_added_or_swapped_line_is_named():
    for seq in range(len(LINES) - 1):
        before, line, following, after = LINES[:seq], LINES[seq], LINES[seq + 1], LINES[seq + 2 :]
        for middle, bad in (
            ([line.replace(b'"type":"', b'"type":"x'), following], seq),
            ([following], seq),
            ([line, line, following], seq + 1),
            ([following, line], seq),
        ):
            assert fault(b"".join(before + middle + after)) == ("chain", bad)


def test_what_comes_before_the_damage_can_still_be_read():
    verdict = audit(LOG.replace(b'"face":6', b'"face":5'))
    assert verdict.history.state == played(OPENING).state


def test_a_cut_tail_shows_only_against_the_receipt():
    for batch in GAME.history.batches[:-1]:
        short = b"".join(LINES[: batch.seq + 1])
        assert audit(short).clean
        assert fault(short, expect=RECEIPT) == fault(LOG, expect=batch.head) == ("receipt", batch.seq + 1)


FORGERIES = {
    "round-began": {"teams": ["a1", "nobody"]},
    "asked": {"decision": {"kind": "roll", "side": "Red"}},
    "team-charged": {"length": 1},
    "hits-scored": {"scorers": ["a2"]},
    "team-destroyed": {"team": "d2"},
    "win-checked": {"won": True},
}


@pytest.mark.parametrize("kind", FORGERIES)
def test_a_forged_event_under_a_new_chain_is_named_and_never_played_on(kind):
    log, seq = forged(LOG, kind, **FORGERIES[kind])
    assert fault(log) == ("forged", seq)
    history = replay(log)
    for play_on in (lambda: Game.open(MemoryStore(log)), lambda: fork(history, history.seq)):
        with pytest.raises(LogDamaged, match=f"seq {seq}: "):
            play_on()


def test_a_forgery_by_another_writer_is_not_taken_in():
    store = MemoryStore()
    game = played(OPENING, log=store)
    log, seq = forged(LOG, "hits-scored", scorers=["nobody"])
    store.append(game.history.seq + 1, log[len(game.log_bytes()) :])
    with pytest.raises(LogDamaged, match=f"seq {seq}: "):
        game.refresh()
    assert game.state == played(OPENING).state


def test_a_ruling_cannot_be_rubbed_out():
    changed = entries(played(f"! {TOO_FAR} # slipped").log_bytes())
    ruling = first(changed, "ruling-made")
    changed.remove(ruling)
    changed[ruling["seq"]]["commands"] = [ruling["commands"][0]["command"]]
    log = chained([entry | {"seq": seq} for seq, entry in enumerate(changed)])
    assert fault(log) == ("forged", ruling["seq"])
    assert "no ruling allows it" in audit(log).fault.cause


def test_dice_logged_as_drawn_must_be_those_of_the_seed(monkeypatch):
    honest = faces(played(OPENING, Seeded(1)).play("roll")[0])
    with monkeypatch.context() as loaded:
        loaded.setattr(dice, "face", lambda *_: honest[0] % 6 + 1)
        game = played(OPENING, Seeded(1))
        (roll,) = game.play("roll")
    assert fault(game.log_bytes()) == ("forged", roll.first)
    assert audit(game.log_bytes()).history.seq == roll.first - 1


def test_rulings_undos_and_assumed_answers_are_listed_and_are_no_breach():
    verdict = audit(played(f"! {TOO_FAR} # slipped\nundo\ncharge a1 d1\ncharge a2 d2\nroll 6 1").log_bytes())
    assert [(incident.kind, incident.undone) for incident in verdict.incidents] == [
        ("ruling", True),
        ("undo", False),
        ("assumed", False),
    ]
    assert verdict.clean


def test_a_record_has_every_breach_listed_by_line_with_a_legal_alternative(tmp_path):
    moves = f"{TOO_FAR}\ncharge a2 d2\nroll 6 1\nundo\nroll 6 6"
    verdict = audit_record(skirmish(record={"moves": moves}), log=tmp_path / "log.jsonl")
    assert [incident.line for incident in verdict.breaches] == [1, 4]
    assert verdict.breaches[1].breaches[0].rule == "undo.dice"
    assert isinstance(played().submit(verdict.breaches[0].breaches[0].alternative).commands[0], c.Charge)
    again = audit(tmp_path / "log.jsonl")
    assert (again.fault, again.clean, verdict.stopped) == (None, False, False)
    assert [incident.breaches for incident in again.breaches] == [incident.breaches for incident in verdict.breaches]


def test_a_record_stops_at_a_move_with_no_clear_effect():
    verdict = audit_record(skirmish(record={"moves": f"{OPENING}\nroll 6 6 6\nallocate d1"}))
    assert (verdict.stopped, [(incident.line, incident.seq) for incident in verdict.breaches]) == (True, [(4, None)])
