"""v3-full in the browser: its decisions, and its fields in the editor."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from afteraction import load_scenario
from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.browser.hands import button, fits, green, pick, pixel, press, seat, team, told, unfold
from tests.support import DEPTH, REPLAYS, rifles, table

WOOD = [(-3, 0), (-2, 0), (-2, 2)]


@pytest.fixture
def example(visit, server):
    """The referee's page, after the first moves of an example's record."""

    def example(name, moves=0, **options):
        data = tomllib.loads((REPLAYS / f"{name}.toml").read_text(encoding="utf-8"))
        data["record"]["moves"] = "\n".join(data["record"]["moves"].splitlines()[:moves])
        return visit(seat(server.create(data)), **options)

    return example


def roll(page, dice):
    page.get_by_label("The table's dice, in order").fill(dice)
    press(page, "Use the table's dice")


def lit(page, phase):
    expect(page.locator(".diagram [aria-current]")).to_have_attribute("data-phase", phase)


def test_tank_terror_is_tested_and_re_rolled(example):
    page = example("tank-terror")
    lit(page, "TankTerror")
    expect(team(page, "captain")).to_contain_text("★")
    roll(page, "2")
    roll(page, "4")
    lit(page, "Ended")


def test_defensive_fire_is_rolled_and_placed_on_a_phone_and_a_banzai_charge_comes_on_again(example):
    page = example("banzai", 1, phone=True)
    press(page, "Fire: m1, m2, mg")
    expect(page.locator(".faces")).to_have_count(8)
    expect(page.locator(".faces").last).to_contain_text("HMG")
    assert fits(page)
    roll(page, "4 1 6 3 2 5 3 1")
    for name in ("sword", "j4", "j3", "j2", "j1"):
        team(page, name).tap()
    press(page, "Place hits: 5 of 5")
    roll(page, "3 3 3 3 3")
    roll(page, "3")
    lit(page, "ChargeIntoContact")


def test_a_tank_bogs_the_defender_chooses_who_fires_and_the_winner_breaks_through(example):
    page = example("breakthrough", 3)
    roll(page, "1")
    expect(page.locator('[data-key="badge/t3"]')).to_have_text("BOGGED")
    press(page, "Done")
    expect(button(page, "Hold fire")).to_be_visible()
    unfold(page, "Choose who fires")
    for name in ("o1", "o2"):
        page.get_by_role("combobox", name=name).select_option(label="Does not fire")
    green(page).click()
    expect(page.locator(".faces")).to_have_count(6)
    roll(page, "1 1 1 1 1 1")
    roll(page, "5 4")
    press(page, "Hits on o1, o2")
    press(page, "Break through")
    lit(page, "ChargeIntoContact")


def test_choosing_nobody_to_fire_holds_fire(example):
    page = example("defensive-fire", 1)
    unfold(page, "Choose who fires")
    for name in ("g1", "g2", "mg"):
        page.get_by_role("combobox", name=name).select_option(label="Does not fire")
    press(page, "Hold fire")
    lit(page, "RollToHit")


def test_the_komissars_victim_is_picked_on_the_table(example):
    page = example("komissar", 8)
    expect(button(page, "Sacrifice nobody")).to_be_visible()
    team(page, "rear1").click()
    expect(button(page, "Sacrifice s3")).to_have_count(0)
    expect(green(page)).to_have_text("Sacrifice rear1")
    press(page, "Sacrifice rear1")
    roll(page, "5")
    press(page, "Counterattack: strelkovy")
    told(page, "rear1 is Destroyed")


def test_morale_is_checked_at_the_end(visit, server):
    data = table([rifles("a1")], [rifles("d1", 0, DEPTH), rifles("d2", 7, 4)], rules="v3-full")
    data["platoons"][1]["lost"] = 3
    page = visit(seat(server.create(data | {"record": {"moves": "done\nroll 6\nallocate d1"}})))
    press(page, "Done")
    lit(page, "Morale")
    roll(page, "1")
    expect(page.locator('[data-key="team/d2"]')).to_have_count(0)


def loaded(visit, content, last):
    page = visit("/editor")
    expect(button(page, "Add teams")).to_be_enabled()
    pick(page, "Load", "table.toml", content)
    expect(team(page, last)).to_be_visible()
    return page


def saved(page):
    with page.expect_download() as download:
        press(page, "Save")
    return Path(download.value.path())


def test_a_file_with_profiles_and_rows_loses_nothing_in_the_editor(visit):
    original = load_scenario(REPLAYS / "banzai.toml")
    page = loaded(visit, (REPLAYS / "banzai.toml").read_bytes(), "sword")
    team(page, "mg").click()
    file = saved(page)
    assert scenario_text(load_scenario(file)) == scenario_text(original)
    assert tomllib.loads(file.read_text(encoding="utf-8"))["profiles"]["officer"]["special"] == ["kendo"]
    page.get_by_role("combobox", name="Profile").select_option("officer")
    press(page, "Add teams")
    expect(team(page, "h1")).to_contain_text("Kendo")


def test_the_editor_sets_every_field_of_v3_full_and_drops_them_for_v3_core(visit):
    core = resolve_scenario(table([rifles("a1", profile="smg")], [rifles("d1", 0, 3), rifles("d2", 3, 3)]))
    page = loaded(visit, scenario_text(core).encode(), "d2")
    card = {name: page.locator(f"[data-card={name}]") for name in ("team", "platoons", "game", "start")}
    for title in ("The game", "Platoons", "Terrain and photo", "Where play stands"):
        unfold(page, title)
    page.get_by_role("combobox", name="Rules").select_option("v3-full")
    unfold(page, "Rules in play")
    card["game"].get_by_label("Platoon morale").uncheck()
    team(page, "a1").click()
    for title in ("Weapons", "Special rules", "More about this team"):
        unfold(card["team"], title)
    card["platoons"].locator("summary", has_text="Special rules").last.click()
    expect(page.get_by_label("Range", exact=True)).to_have_value("4")
    for label in ("Concealed", "Moved this turn", "Independent", "Warrior", "Kendo", "Vehicle machine-gun"):
        card["team"].get_by_label(label).check()
    expect(page.locator(".cover")).to_have_count(1)
    for label in ("At the Double", "British Bulldog"):
        card["platoons"].get_by_label(label).last.check()
    for label, value in (("Teams lost earlier", "2"), ("ROF when Pinned Down", "2")):
        field = page.get_by_label(label).last
        field.fill(value)
        field.blur()
    for kind, corners in (("Building", [(4.5, 0), (6.5, 0), (6.5, 2), (4.5, 2)]), ("Very difficult", WOOD)):
        press(page, kind)
        for corner in corners:
            page.mouse.click(*pixel(page, *corner))
        press(page, "Finish")
    press(page, "Add an opening")
    for end in ((5, 0.3), (6, -0.3)):
        page.mouse.click(*pixel(page, *end))
    press(page, "Finish")
    expect(page.locator(".opening")).to_have_count(1)
    page.get_by_role("combobox", name="Phase").select_option("DefensiveFire")

    full = load_scenario(saved(page))
    (a1, *_), (_, defenders), (house, wood) = full.teams, full.platoons, full.terrain
    assert (a1.concealed, a1.moved, a1.independent, a1.warrior, a1.special) == (True, True, True, True, ("kendo",))
    assert (a1.weapons[0].range, a1.weapons[0].pinned_rof, a1.weapons[0].machine_gun) == (101_600, 2, True)
    assert (defenders.at_the_double, defenders.lost, defenders.special) == (True, 2, ("british-bulldog",))
    assert [(round(x / 25_400), round(y / 25_400)) for x, y in house.openings[0]] == [(5, 0), (6, 0)]
    assert (wood.kind, full.start.phase) == ("very-difficult", "DefensiveFire")
    assert (full.options.morale, full.options.bogging) == (False, True)

    page.get_by_role("combobox", name="Rules").select_option("v3-core")
    expect(page.locator(".cover")).to_have_count(0)
    again = load_scenario(saved(page))
    assert (again.teams, again.platoons, len(again.terrain)) == (core.teams, core.platoons, 1)
