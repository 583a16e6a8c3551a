import shutil

import pytest
import structlog

from tests.support import REPLAYS


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test runs in a folder of its own, with a table that has no record, and two of the examples."""
    for example in (REPLAYS / "overrun", REPLAYS / "disputes" / "uneven-allocation"):
        for suffix in (".toml", ".jsonl"):
            shutil.copy(example.with_suffix(suffix), tmp_path / f"{example.name.split('-')[0]}{suffix}")
    table = (tmp_path / "uneven.toml").read_text(encoding="utf-8").split("[record]")[0]
    (tmp_path / "table.toml").write_text(table, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    yield tmp_path
    structlog.reset_defaults()
