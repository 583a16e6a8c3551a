"""What the viewer opens at, what its address says, and the names and colours that it uses."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hands import press, team, told, unfold
from tests.support import REPLAYS, rifles, run, table

DISPUTES = REPLAYS / "disputes"
DUEL = table([rifles("a1")], [rifles("d1", 0, 3)])


@pytest.fixture
def rendered(tmp_path):
    def rendered(source, *options):
        assert run("render", source, "-o", tmp_path / "replay.html", *options).exit_code == 0
        return (tmp_path / "replay.html").as_uri()

    return rendered


def test_a_dispute_opens_at_its_breach_with_the_evidence_in_sight(visit, rendered):
    page = visit(rendered(DISPUTES / "die-too-many.toml"), phone=True)
    expect(page.locator("output")).to_have_text("seq 12")
    expect(page.locator('[data-key="ring/r3"]')).to_be_in_viewport(ratio=1)
    expect(page.locator(".board .label")).to_have_text('3.14" > 2"')
    expect(page.locator(".now .breach")).to_contain_text("Breach · Who rolls to hit (rulebook)")


@pytest.mark.parametrize(("options", "fragment", "seq"), [(("--at", 0), "", 0), ((), "#seq=13", 13)])
def test_a_replay_opens_where_it_is_told_to(visit, rendered, options, fragment, seq):
    page = visit(rendered(DISPUTES / "die-too-many.jsonl", *options) + fragment)
    expect(page.locator("output")).to_have_text(f"seq {seq}")


def test_the_server_s_replay_opens_at_the_breach_that_a_ruling_allowed(visit, server, tmp_path):
    assault = server.create(table([rifles("a1")], [rifles("d1", 0, 3)]))
    assault.play("charge a1 d1\ndone\nroll 1\n! undo")
    (tmp_path / "saved.html").write_bytes(assault.get("/replay").content)
    page = visit((tmp_path / "saved.html").as_uri())
    expect(page.locator(".now")).to_contain_text("It lets this breach stand")


@pytest.mark.parametrize(
    ("made_in", "switch", "words"), [("en", "Русский", "Попадани"), ("ru", "English", "Hits on g1")]
)
def test_the_whole_verdict_changes_language(visit, rendered, made_in, switch, words):
    page = visit(rendered(DISPUTES / "uneven-allocation.toml", "--lang", made_in))
    press(page, switch)
    expect(page.locator(".verdict")).to_contain_text(words)
    expect(page.locator(".verdict")).not_to_contain_text(re.compile("Hits on" if made_in == "en" else "[а-я]"))


def test_the_address_says_what_is_on_show(visit, server):
    assault = server.create(DUEL)
    assault.play("charge a1 d1")
    live = f"{server.url}/assaults/{assault.id}"
    page = visit(f"{live}#seq=0")
    press(page, "Back to live")
    expect(page).to_have_url(live)
    page.keyboard.press("Home")
    expect(page).to_have_url(f"{live}#seq=0")
    page.locator(".account a").last.click()
    expect(page).to_have_url(live)


def test_red_is_red_and_blue_is_blue_on_the_table_and_in_its_key_in_both_themes(visit, server):
    page = visit(f"/assaults/{server.create(DUEL).id}")
    for _ in range(2):
        for side, name, strongest in (("Red", "a1", 0), ("Blue", "d1", 2)):
            for patch in (
                team(page, name).locator(".base"),
                page.locator(".legend span", has_text=side).locator("rect"),
            ):
                parts = list(map(int, re.findall(r"\d+", patch.evaluate("patch => getComputedStyle(patch).fill"))))
                assert parts.index(max(parts)) == strongest
        press(page, "Light or dark")


def test_the_rules_and_the_options_go_by_their_names(visit, server):
    teams = [rifles("a1", special=["british-bulldog"])], [rifles("d1", 0, 3)]
    assault = server.create(table(*teams, rules="v3-full", options={"tank_terror": False}, meta={"table": "4"}))
    page = visit(f"/assaults/{assault.id}")
    told(page, "Rules: 3rd edition (full).")
    unfold(page, "Result and receipt")
    expect(page.locator("details", has_text="Receipt")).to_contain_text("Played without: Tank TerrorTable: 4")
    expect(team(page, "a1")).to_contain_text("British Bulldog")
