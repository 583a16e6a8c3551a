"""The editor loses nothing: over a reload, between tabs, or along undo and redo."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.editing import alert, card, choose, fill, load, saved, show, started, tap_table
from tests.browser.hands import button, press, team
from tests.server.running import SKIRMISH
from tests.support import rifles, table

OTHER = table([rifles("x1")], [rifles("y1", 0, 3)], title="The mill")


@pytest.fixture
def page(visit):
    return load(visit("/editor", refused=[400]))


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


@pytest.mark.parametrize(
    ("label", "bad", "good", "named"), [("Facing", "9999", "90", "facing"), ("x", "99999", "0", "team a1, at")]
)
def test_a_draft_with_a_bad_value_comes_back_whole_and_can_be_put_right(page, label, bad, good, named):
    team(page, "a1").click()
    fill(page, label, bad)
    expect(alert(page)).to_contain_text(named)
    page.reload()
    expect(alert(page)).to_contain_text(named)
    expect(page.locator(".team")).to_have_count(4)
    team(page, "a1").click()
    expect(page.get_by_label(label, exact=True)).to_have_value(bad)
    fill(page, label, good)
    assert len(saved(page).teams) == 4


def test_dice_settings_a_sketch_and_half_typed_text_outlive_a_reload(page):
    show(page, "game", "terrain")
    choose(page, "dice", "sealed")
    choose(page, "profile", "smg")
    page.get_by_label("Snap to contact").uncheck()
    press(page, "Wall")
    tap_table(page, (1, 1.5), (4, 1.5))
    page.get_by_label("Title").fill("Half a tit")
    page.reload()
    expect(page.get_by_label("Title")).to_be_visible()
    expect(page.locator("select[name=profile]")).to_have_value("smg")
    expect(page.get_by_label("Snap to contact")).not_to_be_checked()
    sent = started(page)
    assert (sent["dice"], sent["scenario"]["title"], len(sent["scenario"]["terrain"])) == ("sealed", "Half a tit", 1)


def test_a_draft_that_the_first_release_kept_is_taken_up(visit):
    page = visit("/")
    page.evaluate("text => localStorage.setItem('afteraction.draft', text)", json.dumps(SKIRMISH))
    page.get_by_role("link", name="Set up a table").click()
    expect(page.locator(".team")).to_have_count(4)


def test_two_tabs_each_keep_their_own_table(page):
    tab = another_tab(page)
    expect(team(tab, "d2")).to_be_visible()
    load(tab, OTHER)
    team(page, "a1").click()
    fill(page, "Name", "Miller")
    for one in (page, tab):
        one.reload()
        expect(card(one, "drafts")).to_contain_text("Other drafts: 1")
    expect(team(page, "a1")).to_contain_text("Miller")
    expect(team(tab, "y1")).to_be_visible()


def test_the_table_of_a_closed_tab_can_be_opened_again_or_discarded(page):
    tab = load(another_tab(page), OTHER)
    expect(card(tab, "drafts")).to_be_visible()
    page.close()
    show(tab, "drafts")
    press(tab, "Open it here")
    expect(team(tab, "d2")).to_be_visible()
    expect(card(tab, "drafts")).to_contain_text("The mill")
    tab.once("dialog", lambda question: question.accept())
    press(tab, "Discard")
    expect(card(tab, "drafts")).to_be_hidden()


def test_a_browser_that_will_not_keep_the_draft_says_so(page):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') } }")
    team(page, "a1").press("ArrowLeft")
    expect(page.get_by_text("will not keep the draft")).to_be_visible()


def test_what_was_undone_is_redone_by_button_or_key_until_the_next_edit(page):
    x = page.get_by_label("x", exact=True)
    for _ in range(2):
        team(page, "a2").press("Shift+ArrowRight")
    expect(x).to_have_value("5")
    for key, place in (("Control+z", "4"), ("Control+z", "3"), ("Control+Shift+Z", "4")):
        page.keyboard.press(key)
        expect(x).to_have_value(place)
    press(page, "↷ Redo")
    expect(x).to_have_value("5")
    press(page, "↶ Undo")
    expect(button(page, "↷ Redo")).to_be_enabled()
    team(page, "a2").press("e")
    expect(button(page, "↷ Redo")).to_be_disabled()


def test_control_z_in_a_text_field_undoes_only_the_typing(page):
    team(page, "a1").click()
    name = card(page, "team").get_by_label("Name", exact=True)
    name.press_sequentially("M")
    name.press("Control+z")
    expect(name).to_have_value("")
    assert len(saved(page).teams) == 4


def test_typing_is_not_wiped_when_the_cards_are_drawn_again(page):
    team(page, "a1").click()
    name = card(page, "team").get_by_label("Name", exact=True)
    name.press_sequentially("Mil")
    field = name.element_handle()
    load(another_tab(page), OTHER)
    expect(card(page, "drafts")).to_be_visible()
    assert field.evaluate("field => field.isConnected && field.value") == "Mil"
