import pytest

from tests.server.running import Server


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
