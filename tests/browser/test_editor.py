from pathlib import Path

import pytest
from playwright.sync_api import expect

from afteraction import load_scenario
from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.browser.hands import asked, button, drag, middle, pick, pixel, press, team, unfold
from tests.server.running import SKIRMISH
from tests.support import DEPTH


@pytest.fixture
def editor(visit):
    page = visit("/editor", refused=[400])
    expect(button(page, "Add teams")).to_be_enabled()
    pick(page, "Load", "skirmish.toml", scenario_text(resolve_scenario(SKIRMISH)).encode())
    expect(team(page, "d2")).to_be_visible()
    return page


def test_bases_are_dragged_snapped_and_turned_and_terrain_drawn_and_all_is_saved(editor):
    drag(editor, pixel(editor, 0, 0), pixel(editor, 0, 3 - DEPTH - 0.12))
    expect(editor.locator(".hint")).to_contain_text("d1: contact")
    team(editor, "a2").click()
    expect(editor.locator(".hint")).to_contain_text('d2: 1.74"')
    drag(editor, middle(editor.locator("[data-key=turn]")), pixel(editor, 5, 0))
    expect(editor.get_by_label("Facing")).to_have_value("90")
    team(editor, "a2").press("e")
    expect(editor.get_by_label("Facing")).to_have_value("105")
    team(editor, "a2").press("Shift+ArrowRight")
    expect(editor.get_by_label("x", exact=True)).to_have_value("4")
    press(editor, "↶ Undo")
    expect(editor.get_by_label("x", exact=True)).to_have_value("3")
    unfold(editor, "Terrain and photo")
    press(editor, "Wall")
    for x in (2, 5):
        editor.mouse.click(*pixel(editor, x, 2))
    press(editor, "Finish")
    expect(editor.locator(".wall")).to_have_count(1)

    with editor.expect_download() as download:
        press(editor, "Save")
    saved = load_scenario(Path(download.value.path()))
    assert abs(saved.teams[0].base.y - (3 * 25_400 - 32_000)) < 100
    assert saved.teams[1].facing == 105_000
    assert [(round(x / 25_400), round(y / 25_400)) for x, y in saved.terrain[0].points] == [(2, 2), (5, 2)]
    editor.reload()
    expect(editor.locator(".wall")).to_have_count(1)


def test_undo_goes_back_past_a_load_to_the_empty_table(editor):
    press(editor, "↶ Undo")
    expect(editor.locator(".team")).to_have_count(0)
    expect(button(editor, "↶ Undo")).to_be_disabled()


def test_a_bad_file_is_explained_and_play_can_start_in_mid_assault(editor):
    pick(editor, "Load", "bad.toml", b"units = ")
    expect(editor.get_by_role("status")).to_contain_text("not valid TOML")
    drag(editor, pixel(editor, 0, 0), pixel(editor, 0, 3 - DEPTH - 0.12))
    expect(editor.locator(".hint")).to_contain_text("d1: contact")
    unfold(editor, "The game")
    editor.get_by_role("combobox", name="Rules").select_option("v3-core")
    unfold(editor, "Where play stands")
    editor.get_by_role("combobox", name="Phase").select_option("RollToHit")
    press(editor, "Start the assault")
    asked(editor, "Red to roll")
