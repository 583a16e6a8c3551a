"""What every store promises. To test a store, subclass `StoreContract` and give it a `connect` fixture."""

import pytest

from afteraction import Game, Sealed, Seeded, Stale, StoreError, audit
from afteraction import commands as c
from afteraction.log.entry import chain
from afteraction.model import limits
from afteraction.model.events import Noted
from tests.game.tables import FIGHT, OPENING, played
from tests.support import finish


class StoreContract:
    @pytest.fixture
    def connect(self):
        """A function that gives a store on one log: a new log at the first call, and that log again after."""
        raise NotImplementedError

    def test_a_new_store_holds_nothing(self, connect):
        store = connect()
        assert (list(store.lines()), store.secret()) == ([], None)

    def test_the_bytes_are_the_same_as_in_any_other_store(self, connect):
        awkward = c.Note('Ж \u2028 \x85 \r\n \0 \\u0000 " 🎲')
        with played(dice=Seeded(1), log=connect()) as game:
            game.submit(awkward)
            finish(game)
        twin = played(dice=Seeded(1))
        twin.submit(awkward)
        assert b"".join(connect().lines()) == finish(twin).log_bytes()

    def test_lines_can_be_read_from_any_seq(self, connect):
        store = connect()
        lines = played(FIGHT, log=store).log_bytes().splitlines(keepends=True)
        for seq in range(len(lines) + 2):
            assert list(store.lines(seq)) == lines[seq:]

    def test_a_reopened_game_stands_where_it_stood_and_plays_on(self, connect):
        with played(f"{OPENING}\nundo", log=connect()) as before:
            pass
        with Game.open(connect()) as game:
            assert (game.state, game.history.head, game.history.torn) == (before.state, before.history.head, 0)
            game.play("redo\nroll 6 1")
        assert audit(b"".join(connect().lines()), expect=game.history.head).clean

    @pytest.mark.parametrize("off_by", [-1, 1])
    def test_an_append_at_the_wrong_seq_is_stale_and_stores_nothing(self, connect, off_by):
        store = connect()
        game = played(log=store)
        before = game.log_bytes()
        batch, data = chain(game.history.batches[-1], [c.Note("x", 0)], [Noted(0, "x")])
        with pytest.raises(Stale) as stale:
            store.append(batch.first + off_by, data)
        assert (stale.value.seq, game.log_bytes()) == (game.history.seq, before)
        assert game.note("still open").first == batch.first

    def test_a_key_is_remembered_after_reopening(self, connect):
        with played(log=connect()) as game:
            first = game.submit(c.Hold("a1"), by="Red", key="k")
        with Game.open(connect()) as game:
            assert game.submit(c.Hold("a1"), by="Red", key="k") == first
            assert game.history.seq == first.seq

    def test_the_secret_outlives_the_writer_and_stays_out_of_the_log(self, connect):
        played(OPENING, Sealed(), connect()).close()
        store = connect()
        with Game.open(store) as game:
            game.play("roll")
            assert store.secret().encode() not in game.log_bytes()
            game.play("reveal")
            assert audit(game.log_bytes()).dice.recomputed == 2

    def test_a_secret_is_never_replaced(self, connect):
        store = connect()
        played(dice=Sealed(), log=store)
        secret = store.secret()
        with pytest.raises(StoreError):
            store.keep_secret("0" * 64)
        assert store.secret() == secret

    @pytest.mark.parametrize("dice", [None, Sealed()])
    @pytest.mark.parametrize("first", [None, Sealed()])
    def test_a_new_game_never_overwrites_an_old_one(self, connect, first, dice):
        store = connect()
        with played(OPENING, first, store) as game:
            kept = game.log_bytes(), store.secret()
        with pytest.raises(StoreError, match="never overwritten"):
            played(dice=dice, log=connect())
        store = connect()
        assert (b"".join(store.lines()), store.secret()) == kept

    def test_the_longest_note_fits(self, connect):
        with played(log=connect()) as game:
            game.note("🎲" * limits.TEXT)
        with Game.open(connect()) as reopened:
            assert reopened.history.head == game.history.head

    def test_a_log_grows_to_the_limit_and_never_past_what_can_be_read(self, connect, monkeypatch):
        full = played("note one\nnote two").log_bytes()
        monkeypatch.setattr(limits, "LOG_BYTES", len(full))
        played("note one", log=connect()).close()
        with Game.open(connect()) as game:
            game.note("two")
            with pytest.raises(StoreError, match=f"would pass {len(full):,} bytes, the limit"):
                game.note("x")
        assert Game.open(connect()).log_bytes() == full

    def test_closing_twice_is_harmless(self, connect):
        game = played(log=connect())
        game.close()
        game.close()
        assert Game.open(connect()).history.head == game.history.head


class SharedStoreContract(StoreContract):
    """For a store that admits several writers at once, where a file refuses the second."""

    def test_the_slower_of_two_writers_is_stale_and_catches_up(self, connect):
        one, heard = played(log=connect()), []
        other = Game.open(connect())
        other.subscribe(heard.append)
        batch = one.submit(c.Hold("a1"))
        with pytest.raises(Stale):
            other.submit(c.Hold("a2"))
        assert (other.state, tuple(moment.event for moment in heard)) == (one.state, batch.events)
        other.note("caught up")
        one.refresh()
        assert one.history.head == other.history.head

    def test_what_other_writers_added_counts_towards_the_limit(self, connect, monkeypatch):
        one = played(log=connect())
        Game.open(connect()).note("x" * 1_000)
        one.refresh()
        monkeypatch.setattr(limits, "LOG_BYTES", len(one.log_bytes()) + 10)
        with pytest.raises(StoreError, match="the limit"):
            one.note("one too many")

    def test_a_retry_through_another_writer_is_played_once(self, connect):
        one = played(log=connect())
        other = Game.open(connect())
        first = one.submit(c.Hold("a1"), key="k")
        assert other.submit(c.Hold("a1"), key="k") == first
        assert other.history.seq == first.seq
