"""The pages in Russian."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import asked, button, fits, press, seat, told
from tests.support import REPLAYS, platoon, rifles, run

SCENARIO = {
    "units": "cm",
    "attacker": "стрелки",
    "platoons": [platoon("стрелки", "СССР", [rifles("с1")]), platoon("егеря", "Ось", [rifles("е1", 0, 7)])],
}


def test_the_offline_file_switches_language_and_stays_at_its_event(visit, tmp_path):
    assert run("render", REPLAYS / "house.jsonl", "-o", tmp_path / "a.html", "--at", 14).exit_code == 0
    page = visit((tmp_path / "a.html").as_uri(), phone=True)
    press(page, "Русский")
    expect(page.locator(".now")).to_contain_text("4 попадания")
    expect(button(page, "Приблизить")).to_be_visible()
    assert fits(page)
    press(page, "English")
    expect(page.locator(".now")).to_contain_text("4 hits")


def test_a_seat_switches_language_and_plays_on_while_a_spectator_keeps_english(visit, server):
    assault = server.create(SCENARIO)
    page, spectator = visit(seat(assault), phone=True), visit(f"/assaults/{assault.id}")
    button(page, "Русский").click()
    asked(page, "Сторона СССР идёт в атаку.")
    press(page, "с1 → е1")
    told(page, "встаёт в контакт с е1")
    told(spectator, "into contact with е1")
    assert fits(page)


@pytest.mark.parametrize(("path", "words"), [("/", "Решить спор"), ("/editor", "Сапёры"), ("/ask", "Спасброски")])
def test_a_russian_phone_gets_pages_that_fit_and_hold_no_english(visit, path, words):
    page = visit(path, phone=True, locale="ru-RU")
    expect(page.locator("body")).to_contain_text(words)
    page.evaluate("document.querySelectorAll('details').forEach((card) => card.open = true)")
    assert fits(page)
    # The home page also lists other tests' assaults, under their own names.
    own = page.locator("body" if path != "/" else "header, h2, button").all_text_contents()
    names = (
        r'afteraction|Flames of War|BattleScribe|New Recruit|PIAT|v3-core|v3-full|allocate\.[a-z-]+|hit_reach = "any"'
    )
    assert re.findall("[A-Za-z]{3,}", re.sub(names, "", " ".join(own))) == []
