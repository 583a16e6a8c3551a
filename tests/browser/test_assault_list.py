"""The home page lists assaults by name, and no page shows an abandoned one as running."""

import os
import time

import pytest
from playwright.sync_api import expect

from tests.browser.hands import asked, seat, told
from tests.server.running import SKIRMISH, Server

ABANDONED = "Abandoned in round 1: the sealed dice were revealed."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("listed")


@pytest.fixture(scope="module")
def server(browser, folder):
    with Server(folder) as running:
        yield running


def test_the_list_has_title_sides_table_and_standing_in_the_reader_s_language(visit, server):
    assault = server.create({**SKIRMISH, "title": "The mill", "meta": {"event_id": "x7"}}, table="2")
    entry = visit("/").locator(".listed").first
    expect(entry.locator("a, p")).to_have_text(
        ["The mill", "Red – Blue · Table: 2", assault.get("/state").json()["standing"]]
    )
    entry = visit("/?lang=ru").locator(".listed").first
    expect(entry.locator("a, p")).to_have_text(
        ["The mill", "Red – Blue · Стол: 2", assault.get("/state", lang="ru").json()["standing"]]
    )


def test_a_sealed_game_that_was_revealed_unfinished_is_abandoned_on_every_page(visit, server):
    assault = server.create(dice="sealed")
    assault.play("charge a1 d1\nreveal")
    watched = f"/assaults/{assault.id}"
    for address in (seat(assault, "Red"), watched, f"{watched}/overlay"):
        body = visit(address).locator("body")
        expect(body).to_contain_text(ABANDONED)
        expect(body).not_to_contain_text("Watching live")
        assert "Red to charge" not in body.inner_text()
    expect(visit("/").locator(".listed").first).to_contain_text(ABANDONED)


def test_a_game_that_was_left_long_ago_says_when_until_it_goes_on(visit, server, folder):
    assault = server.create()
    then = time.time() - 3.5 * 3_600
    os.utime(folder / f"{assault.id}.jsonl", (then, then))
    words = "The last move was 3 hours ago."
    expect(visit("/").locator(".listed").first).to_contain_text(words)
    page, overlay = visit(f"/assaults/{assault.id}"), visit(f"/assaults/{assault.id}/overlay")
    asked(page, "Red to charge")
    for one in (page, overlay):
        expect(one.get_by_text(words)).to_be_visible()
    assault.play("charge a1 d1")
    told(page, "a1 charges")
    for one in (page, overlay):
        expect(one.get_by_text("The last move was")).to_have_count(0)
