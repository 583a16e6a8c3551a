"""What needs a fault or a pause put in at an exact point, so the server runs in this process."""

import asyncio
import errno
import os
import threading
from contextlib import aclosing

from afteraction import commands as c
from afteraction.game.game import Game
from afteraction.server import hub as hubs
from afteraction.server import streams
from tests.server.running import PATIENCE, error


def test_a_batch_whose_sync_failed_is_not_told_until_it_is_synced(serving, monkeypatch, tmp_path):
    async def work(hub, table, send):
        room = await table()
        seq, sync, size = room.seq, os.fsync, (tmp_path / f"{room.id}.jsonl").stat().st_size

        def failing(fd):
            if os.fstat(fd).st_size > size:
                raise OSError(errno.EIO, "Input/output error")
            sync(fd)

        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", failing)
            for _ in range(2):
                assert (error(await send(room, "note once", key="k")), room.seq) == ((503, "store-failed"), seq)
        assert (await send(room, "note once", key="k", expect=seq)).is_success
        assert room.seq == seq + 1

    serving(work)


def test_a_table_that_is_planning_or_much_read_blocks_no_other(serving, monkeypatch):
    planning, release, decide = threading.Event(), threading.Event(), Game._decide

    def slow(game, command, *more):
        if isinstance(command, c.Charge):
            planning.set()
            release.wait(PATIENCE)
        return decide(game, command, *more)

    async def work(hub, table, send):
        busy, other = await table(), await table()
        charge = asyncio.ensure_future(send(busy, "charge a1 d1"))
        reads = asyncio.gather(*(busy.reply(release.wait, PATIENCE) for _ in range(100)))
        try:
            await asyncio.to_thread(planning.wait, PATIENCE)
            assert (await send(other, "hold a1")).is_success and not charge.done()
        finally:
            release.set()
        assert (await charge).is_success and all(await reads)

    monkeypatch.setattr(Game, "_decide", slow)
    serving(work)


def test_a_stalled_spectator_is_only_a_position_and_later_gets_everything(serving):
    async def work(hub, table, send):
        room = await table()
        async with aclosing(streams.assault_stream(hub, room, -1, None)) as stream:
            await anext(stream)
            await room.change(lambda game: game.play("note x\n" * 250))
            chunks = [await anext(stream) for _ in range(3)]
        assert [chunk.count(b"\ndata: ") for chunk in chunks] == [100, 100, room.seq + 1 - 200]
        assert (hub.streams, room.watchers) == (0, 0)

    serving(work)


def test_idle_assaults_leave_memory_and_come_back_but_watched_ones_stay(serving, monkeypatch):
    async def work(hub, table, send):
        watched = await table()
        with streams.watching(watched):
            idle = await table()
            await table()
            assert (watched.gone, idle.gone) == (False, True)
        assert (await send(idle, "hold a1")).is_success

    monkeypatch.setattr(hubs, "IDLE_ROOMS", 1)
    serving(work)
