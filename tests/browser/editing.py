"""What a player does in the editor."""

from pathlib import Path

from playwright.sync_api import expect

from afteraction import load_scenario
from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.browser.hands import button, pick, pixel, press, team
from tests.server.running import SKIRMISH


def load(page, data=SKIRMISH):
    expect(button(page, "Add teams")).to_be_enabled()
    scenario = resolve_scenario(data)
    pick(page, "Load", "table.toml", scenario_text(scenario).encode())
    expect(team(page, scenario.teams[-1].id)).to_be_visible()
    return page


def saved(page):
    with page.expect_download() as download:
        press(page, "Save")
    return load_scenario(Path(download.value.path()))


def started(page):
    """What Start sends."""
    with page.expect_request(lambda sent: sent.method == "POST" and "/api/assaults?" in sent.url) as creation:
        button(page, "Start the assault").click()
    sent = creation.value.post_data_json
    page.wait_for_url("**/assaults/*")
    return sent


def card(page, name):
    return page.locator(f"[data-card={name}]")


def show(page, *names):
    for name in names:
        card(page, name).locator("summary").first.click()


def fill(page, label, value):
    field = page.get_by_label(label, exact=True).first
    field.fill(value)
    field.blur()


def choose(page, name, value):
    page.locator(f"select[name={name}]").first.select_option(value)


def tap_table(page, *places):
    for place in places:
        page.mouse.click(*pixel(page, *place))


def alert(page):
    return page.get_by_role("status")
