"""The system's Firefox, driven by Mozilla's Marionette: Playwright needs a patched build."""

import shutil

import pytest
from marionette_driver.marionette import Marionette

from tests.firefox.window import Window
from tests.server.running import PATIENCE, Server

PATH = shutil.which("firefox-esr") or shutil.which("firefox")
# Marionette switches off updates, reports and the like. With no proxy and no names, nothing that it missed gets out.
QUIET = {"network.dns.disabled": True, "network.proxy.type": 0, "network.trr.mode": 5}
STILL = {"ui.prefersReducedMotion": 1}
SCRIPT_ERRORS = """
    const errors = Services.console.getMessageArray().filter((one) => one instanceof Ci.nsIScriptError);
    Services.console.reset();
    return errors.filter((one) => one.category === "content javascript" && one.flags === one.errorFlag).map(String);
"""


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    if not PATH:
        pytest.skip("firefox-esr is not on PATH")
    folder = str(tmp_path_factory.mktemp("firefox"))
    with pytest.MonkeyPatch.context() as patch:
        # Without this, a release ignores being told to fetch no remote settings.
        patch.setenv("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1")
        driver = Marionette(
            app="fxdesktop", bin=PATH, port=0, headless=True, prefs=QUIET | STILL, workspace=folder, gecko_log=folder
        )
    try:
        driver.start_session()
        driver.timeout.implicit = PATIENCE
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(scope="package")
def server(firefox, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tables"), "--rate", 1_000_000) as running:
        yield running


@pytest.fixture
def visit(firefox, server):
    """Opens a page in a window of its own. An error in its scripts fails the test."""
    first = firefox.current_window_handle
    windows = []

    def visit(address):
        windows.append(Window(firefox, server.url + address if address.startswith("/") else address))
        return windows[-1]

    yield visit
    for window in windows:
        window.close()
    firefox.switch_to_window(first)
    with firefox.using_context("chrome"):
        assert firefox.execute_script(SCRIPT_ERRORS) == []
