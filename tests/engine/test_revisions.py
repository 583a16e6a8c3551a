"""A scenario and a log each name their revision of the rules."""

import pytest

from afteraction import Game, InputError, audit, replay
from afteraction.game.transcript import as_record
from afteraction.log.store import MemoryStore
from afteraction.rules.registry import rule_set_named
from afteraction.scenario.export import scenario_text
from tests.log.forge import chained, entries, forged
from tests.support import assault, finish, rifles

NEWEST = rule_set_named("v3-core").revision


def duel(**more):
    return finish(assault([rifles("a1")], [rifles("d1", 0, 3)], **more))


def test_a_scenario_is_played_by_the_newest_revision_unless_it_names_one():
    assert [game.history.started.revision for game in (duel(), duel(revision=1))] == [NEWEST, 1]


def test_a_scenario_for_a_newer_revision_is_refused():
    with pytest.raises(InputError, match=f"revision {NEWEST + 1} of the rules 'v3-core' is newer"):
        duel(revision=NEWEST + 1)


def test_a_record_is_written_with_its_revision():
    assert "\nrevision = 1\n" in scenario_text(as_record(duel(revision=1).history))


@pytest.mark.parametrize("read", [replay, audit, lambda log: Game.open(MemoryStore(log))])
@pytest.mark.parametrize(("revision", "cause"), [(NEWEST + 1, "is newer than this version"), (0, "no revision 0")])
def test_a_log_that_claims_an_unknown_revision_is_refused_and_never_excused(read, revision, cause):
    log, _ = forged(duel().log_bytes(), "win-checked", limit=1)
    with pytest.raises(InputError, match=cause):
        read(forged(log, "started", revision=revision)[0])


def test_a_log_whose_scenario_names_another_revision_is_forged():
    changed = entries(duel(revision=1).log_bytes())
    changed[0]["event"]["scenario"]["revision"] = 2
    fault = audit(chained(changed)).fault
    assert (fault.kind, fault.seq) == ("forged", 0)
