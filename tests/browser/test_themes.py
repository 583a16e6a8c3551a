import pytest
from playwright.sync_api import expect

from tests.browser.hands import press

PAPER = {"light": "rgb(245, 242, 234)", "dark": "rgb(21, 24, 26)"}


@pytest.mark.parametrize(("system", "other"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_until_it_is_switched(visit, system, other):
    page = visit("/", color_scheme=system)
    expect(page.locator("body")).to_have_css("background-color", PAPER[system])
    expect(page.locator("html")).to_have_css("color-scheme", system)
    press(page, "Light or dark")
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", PAPER[other])
    expect(page.locator("html")).to_have_css("color-scheme", other)
