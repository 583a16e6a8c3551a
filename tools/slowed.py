"""Slow all of a Chromium down, on Linux or macOS. Its own CPU throttling leaves workers as they are."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from playwright.sync_api import Browser

_RUNNING_SECONDS = 0.005


@contextmanager
def slowed(browser: Browser, times: int) -> Iterator[None]:
    """The processes that exist now run for only one part in `times` of the time."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    done = Event()

    def tell(sign: signal.Signals) -> None:
        for process in listed:
            with suppress(ProcessLookupError):
                os.kill(process["id"], sign)

    def keep_pausing() -> None:
        while times > 1 and not done.wait(_RUNNING_SECONDS):
            tell(signal.SIGSTOP)
            done.wait(_RUNNING_SECONDS * (times - 1))
            tell(signal.SIGCONT)

    pausing = Thread(target=keep_pausing)
    pausing.start()
    try:
        yield
    finally:
        done.set()
        pausing.join()
