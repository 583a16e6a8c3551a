"""The system's Chromium, for the tests and the screenshot."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, sync_playwright

# The headless shell is the same engine without a window's parts, which are slow to make for each test.
PATH = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"]


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PATH, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()
