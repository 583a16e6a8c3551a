"""Odds on the live page, in the editor, and along a replay."""

import re

from playwright.sync_api import expect

from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.browser.hands import button, fits, pick, press, team, unfold
from tests.server.running import SKIRMISH
from tests.support import run


def test_a_spectator_gets_the_choices_side_by_side_for_the_frame_on_show_only(visit, server):
    assault = server.create()
    assault.play("auto\nroll 1 1")
    page = visit(f"/assaults/{assault.id}", phone=True)
    unfold(page, "Odds")
    press(page, "Work out the odds")
    expect(page.get_by_role("row", name="Break off")).to_contain_text("0.0%")
    assert fits(page)
    press(page, "First (Home)")
    expect(button(page, "Work out the odds")).to_be_visible()
    press(page, "Back to live")
    expect(page.get_by_role("row", name="Counterattack")).to_contain_text("default")


def test_rough_figures_are_shown_while_closer_ones_are_worked_out(visit, server):
    page = visit(f"/assaults/{server.create().id}", phone=True)
    page.route(re.compile(r"/odds\?.*within=[24]&"), lambda _: None)  # left waiting
    unfold(page, "Odds")
    press(page, "Work out the odds")
    card = page.locator(".odds")
    expect(card).to_contain_text("still settling", timeout=30_000)
    expect(card).to_contain_text("from 100 runs")
    page.unroute_all()
    expect(card).not_to_contain_text("still settling", timeout=30_000)
    expect(card).not_to_contain_text("from 100 runs")
    expect(card).to_contain_text("Both sides follow good play.")


def test_the_editor_has_odds_until_the_table_changes(visit):
    page = visit("/editor", refused=[400])
    unfold(page, "Odds")
    press(page, "Work out the odds")
    expect(page.locator(".odds .alert")).to_be_visible()
    pick(page, "Load", "skirmish.toml", scenario_text(resolve_scenario(SKIRMISH)).encode())
    expect(page.locator(".odds .alert")).to_have_count(0)
    press(page, "Work out the odds")
    expect(page.get_by_role("row", name="Red wins outright")).to_contain_text("1/4")
    team(page, "a1").press("ArrowLeft")
    expect(button(page, "Work out the odds")).to_be_visible()


def test_the_replays_plot_follows_the_frame_and_the_branch(visit, server, tmp_path):
    assault = server.create(SKIRMISH | {"options": {"undo_dice": "free"}})
    assault.play("auto\nroll 6 6\nundo\nroll 1 1\nbreak off\nundo\ncounterattack\nauto\nroll 6 6")
    (log := tmp_path / "log.jsonl").write_bytes(assault.get("/log").content)
    assert run("render", log, "-o", tmp_path / "odds.html", "--odds", "--runs", 20, "--workers", 1).exit_code == 0
    page = visit((tmp_path / "odds.html").as_uri())
    figures, lines = page.locator(".plot .figures"), page.locator(".plot > svg .chance")
    expect(figures).to_contain_text("from 20 runs")
    size = page.locator(".board").bounding_box()
    page.keyboard.press("End")
    expect(figures).to_contain_text("Blue wins: 100.0%")
    assert page.locator(".board").bounding_box() == size
    assert len(set(lines.evaluate_all("all => all.map((line) => getComputedStyle(line).strokeDasharray)"))) == 2
    whole = lines.first.get_attribute("points")
    page.locator(".branches button", has_text="From seq").first.click()
    expect(figures).to_contain_text("Red wins: 100.0%")
    assert lines.first.get_attribute("points") != whole
    page.locator(".plot > svg").click(position={"x": 1, "y": 9})
    expect(page.locator(".timeline output")).to_have_text("seq 0")


def test_two_typed_forces_get_their_odds_on_a_phone_or_the_cause_of_a_refusal(visit):
    page = visit("/", phone=True, refused=[400])
    page.get_by_role("link", name="Quick odds").click()
    page.get_by_label("Who attacks").fill("1 Fearless Veteran SMG")
    page.get_by_label("Who defends").fill("1 Tiger")
    press(page, "Work out the odds")
    expect(page.get_by_role("alert")).to_contain_text("unknown profile 'Tiger'")
    page.get_by_label("Who defends").fill("1 Rifle")
    expect(page.locator(".odds")).to_be_hidden()
    page.get_by_label("How far apart").fill("8 cm")
    page.get_by_label("How far apart").press("Enter")
    expect(page.get_by_role("row", name="attacker wins outright")).to_contain_text("2/3", timeout=30_000)
    expect(page.locator(".odds")).to_contain_text("They begin 8 cm apart")
    expect(page.locator(".odds")).to_contain_text("Positions are assumed")
    assert fits(page)
