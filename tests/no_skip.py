"""With AFTERACTION_NO_SKIP=1 a skip is a failure, so that a missing program cannot pass for a clean run."""

import os

import pytest


def _strict(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("AFTERACTION_NO_SKIP") == "1":
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else report.longrepr
        report.outcome, report.longrepr = "failed", f"AFTERACTION_NO_SKIP allows no skip. {reason}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _strict((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _strict((yield))
