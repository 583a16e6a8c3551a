"""tools/run.py installs what its command needs."""

import runpy

import pytest

from tests.support import ROOT


@pytest.fixture
def extras(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools")
    monkeypatch.delenv("AFTERACTION_STORE", raising=False)
    return runpy.run_path(ROOT / "tools" / "run.py")["extras"]


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("", ""),
        ("demo --seed serve", ""),
        ("serve --open", "serve"),
        ("-v --lang ru serve logs", "serve"),
        ("serve --store logs", "serve"),
        ("serve --store postgresql:///club", "serve,postgres"),
        ("serve --store=postgres:///club", "serve,postgres"),
    ],
)
def test_a_command_gets_the_extras_that_it_needs(extras, line, needed):
    assert extras(line.split()) == needed


def test_a_store_in_the_environment_counts_only_for_serve(extras, monkeypatch):
    monkeypatch.setenv("AFTERACTION_STORE", "postgresql:///club")
    assert (extras(["serve"]), extras(["demo"])) == ("serve,postgres", "")
