import asyncio

import httpx
import pytest

from afteraction.log.folder import Folder
from afteraction.server.app import make_app
from afteraction.server.hub import Hub
from afteraction.server.settings import Settings
from tests.game.tables import skirmish
from tests.server.running import PATIENCE, Server, bearer


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def server(folder):
    """Shared, since starting one takes seconds. Each test keeps to its own assaults and names."""
    with Server(folder, "--heartbeat", 0.2, "--rate", 1_000_000) as running:
        yield running


@pytest.fixture
def assault(server):
    return server.create()


@pytest.fixture
def serving(tmp_path):
    """Runs `work(hub, table, send)`: `table` makes a room, and `send` posts a move to one as its referee."""

    async def serve(work):
        hub, referees = Hub(Folder(tmp_path), Settings()), {}

        async def table():
            room, tokens = await hub.create(skirmish(), None)
            referees[room.id] = bearer(tokens.referee)
            return room

        async def send(room, move, **more):
            body = {"move": move, "expect": room.seq, **more}
            return await http.post(f"/api/assaults/{room.id}/commands", json=body, headers=referees[room.id])

        http = httpx.AsyncClient(transport=httpx.ASGITransport(make_app(hub)), base_url="http://localhost")
        async with hub.running(), http, asyncio.timeout(PATIENCE):
            await work(hub, table, send)

    return lambda work: asyncio.run(serve(work))
