"""The contract, for the stores that need no server."""

from contextlib import ExitStack

import pytest

from afteraction.log.file import FileStore
from afteraction.log.store import MemoryStore
from tests.log.contract import SharedStoreContract, StoreContract


class TestMemoryStore(SharedStoreContract):
    @pytest.fixture
    def connect(self):
        store = MemoryStore()
        return lambda: store


class TestFileStore(StoreContract):
    @pytest.fixture
    def connect(self, tmp_path):
        path = tmp_path / "log.jsonl"

        def connect():
            store = FileStore(path, create=not path.exists())
            opened.callback(store.close)
            return store

        with ExitStack() as opened:
            yield connect
