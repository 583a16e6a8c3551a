"""A released log is judged by its own rules for ever, and what is added to it stays in its format."""

import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from afteraction import Game, Seeded, audit, events, fork, replay
from afteraction import commands as c
from afteraction.log.store import MemoryStore
from tests.log.forge import entries, forged
from tests.support import finish
from tests.tables import random_play

FOLDER = Path(__file__).parent / "format-1"
LOGS = sorted(FOLDER.glob("*.jsonl"))
FORMAT_1 = Draft202012Validator(json.loads((FOLDER / "entry.schema.json").read_bytes()))

each_log = pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)


def first_half(log):
    batches = replay(log).batches
    return b"".join(log.read_bytes().splitlines(keepends=True)[: batches[(len(batches) - 1) // 2].seq + 1])


@each_log
def test_it_audits_with_no_fault_under_its_own_revision(log):
    verdict = audit(log)
    assert (verdict.fault, verdict.history.started.format, verdict.history.scenario.revision) == (None, 1, 1)


@pytest.mark.parametrize("log", [log for log in LOGS if log.stem != "sealed"], ids=lambda log: log.stem)
def test_it_is_resumed_and_its_new_lines_are_in_its_own_format(log):
    half = first_half(log)
    game = Game.open(MemoryStore(half))
    list(random_play(game, log.stem, most=8))
    game.note("added later")
    assert game.log_bytes().startswith(half)
    assert audit(game.log_bytes()).fault is None
    for entry in entries(game.log_bytes())[half.count(b"\n") :]:
        FORMAT_1.validate(entry)


@each_log
def test_a_fork_of_it_is_a_new_log_under_the_old_revision(log):
    history = replay(log)
    started = finish(fork(history, history.batches[0].seq, dice=Seeded("a seed of its own"))).history.started
    assert (started.format, started.revision, started.scenario) == (events.FORMAT, 1, history.scenario)


def test_its_secret_is_revealed_as_it_was():
    log = (FOLDER / "sealed.jsonl").read_bytes()
    history = replay(log)
    reveal = next(batch for batch in history.batches if c.Reveal() in batch.commands)
    lines = log.splitlines(keepends=True)
    store = MemoryStore(b"".join(lines[: reveal.first]))
    store.keep_secret(reveal.events[-1].secret)
    game = Game.open(store)
    game.submit(c.Reveal(), by=reveal.entries[0].by)
    assert game.log_bytes() == b"".join(lines[: reveal.seq + 1])


def test_a_change_to_it_is_a_forgery():
    log, seq = forged((FOLDER / "house.jsonl").read_bytes(), "win-checked", limit=1)
    assert (audit(log).fault.kind, audit(log).fault.seq) == ("forged", seq)
