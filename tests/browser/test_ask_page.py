"""The form for a ruling, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, fits


def enter(field, text):
    field.fill(text)
    field.blur()


def test_a_blank_field_is_no_value_and_an_answer_goes_when_the_facts_change(visit):
    page = visit("/ask", phone=True)
    answer = page.locator(".answer")
    button(page, "Is it won").tap()
    expect(answer).to_have_text("Fill in: Distance.")
    enter(page.get_by_label("Distance"), "4,5")
    expect(answer).to_contain_text("The assault is won")
    page.get_by_label("Distance").fill("4")
    expect(answer).to_be_empty()
    page.get_by_label("Distance").blur()
    expect(answer).to_contain_text("The assault is not won")
    button(page, "Saves").tap()
    enter(page.get_by_label("Top armour"), "")
    expect(answer).to_have_text("Fill in: Top armour.")


def test_defensive_fire_is_answered_under_the_rules_that_have_it(visit):
    page = visit("/ask", phone=True)
    answer = page.locator(".answer")
    button(page, "Defensive Fire").tap()
    expect(answer).to_have_text("Fill in: How many.")
    page.get_by_role("combobox", name="Skill", exact=True).select_option("veteran")
    enter(page.get_by_label("How many").last, "7")
    expect(answer).to_contain_text("2 dice at 4+")
    expect(answer).to_contain_text("Hitting with Defensive Fire (secondary source)")
    enter(page.get_by_label("Hits, saved or not"), "5")
    expect(answer).to_contain_text("The charge is stopped.")
    assert fits(page)
    page.get_by_role("combobox", name="Rules").select_option(label="3rd edition (core), revision 2")
    expect(answer).to_have_text("3rd edition (core) has no such step.")


def test_every_other_question_is_answered(visit):
    page = visit("/ask", phone=True)
    for title, rating, figures, words in [
        ("Tank Terror", "Motivation", {}, "needs 5+"),
        ("Who rolls", "Skill", {"Distance": "2"}, "needing 5+"),
        ("Who is caught", None, {"Distance": "10cm"}, "A is Destroyed"),
        ("Platoon morale", "Motivation", {"Teams Destroyed": "3", "How many": "2"}, "3 Destroyed, 2 working"),
    ]:
        button(page, title).tap()
        expect(button(page, title)).to_have_attribute("aria-pressed", "true")
        if rating:
            page.get_by_role("combobox", name=rating).select_option(index=1)
        for label, text in figures.items():
            enter(page.get_by_label(label), text)
        expect(page.locator(".answer")).to_contain_text(words)
        assert fits(page)


def test_the_fourth_edition_is_asked_in_its_own_terms(visit):
    page = visit("/ask", phone=True)
    answer = page.locator(".answer")
    page.get_by_role("combobox", name="Rules").select_option(label="4th edition, revision 1")
    expect(answer).to_contain_text("They need not be spread")
    for title, score, figures, words in [
        ("Tank Terror", None, {}, "no Tank Terror"),
        ("Defensive Fire", "Is Hit On", {"How many": "7"}, "2 dice at 3+"),
        ("Who rolls", "Assault score", {"Distance": "0"}, "needing 3+"),
        ("Saves", None, {}, "against Anti-tank 2"),
        ("Counterattack", "Counterattack score", {}, "needs 3+ to counterattack"),
        ("Who is caught", None, {"Distance": "5"}, "A is Destroyed"),
        ("Platoon morale", None, {}, "no morale test"),
        ("Is it won", None, {"Distance": "5"}, "The assault is over"),
    ]:
        button(page, title).tap()
        expect(button(page, title)).to_have_attribute("aria-pressed", "true")
        if score:
            page.get_by_role("combobox", name=score).select_option(label="3+")
        for label, text in figures.items():
            enter(page.get_by_label(label).last, text)
        expect(answer).to_contain_text(words)
        assert fits(page)
    page.get_by_text("Special rules").tap()
    expect(page.get_by_label("Bazooka Skirts")).to_be_visible()
    page.get_by_label("Urrah", exact=True).check()
    expect(answer).to_contain_text('within a charge of 6"')


def test_an_answer_that_arrives_after_the_facts_have_changed_is_not_shown(visit):
    page = visit("/ask")
    answer = page.locator(".answer")
    button(page, "Is it won").click()
    expect(answer).to_have_text("Fill in: Distance.")
    held = []
    page.route("**/ask/win*", lambda route: held.append(route))
    with page.expect_request("**/ask/win*"):
        enter(page.get_by_label("Distance"), "5")
    page.get_by_label("Distance").fill("3")
    with page.expect_request_finished():
        page.unroute("**/ask/win*")
    page.evaluate("new Promise((done) => setTimeout(done, 50))")
    expect(answer).to_be_empty()
    page.get_by_label("Distance").blur()
    expect(answer).to_contain_text("The assault is not won")


@pytest.mark.parametrize("typed", ["5e", "1.5", "-1", "31"])
def test_a_number_that_cannot_be_used_is_named_and_not_taken_for_a_blank(visit, typed):
    page = visit("/ask")
    answer = page.locator(".answer")
    button(page, "Defensive Fire").click()
    page.get_by_role("combobox", name="Skill", exact=True).select_option("veteran")
    enter(page.get_by_label("How many").last, "7")
    expect(answer).to_contain_text("2 dice at 4+")
    hits = page.get_by_label("Hits, saved or not")
    hits.press_sequentially(typed)
    hits.blur()
    expect(answer).to_have_text("Hits, saved or not: give a whole number from 0 to 30.")


def test_hits_that_are_already_placed_are_judged(visit):
    page = visit("/ask", phone=True)
    answer = page.locator(".answer")
    button(page, "Add a hit").tap()
    page.get_by_label("Judge hits that are already placed").tap()
    expect(answer).to_have_text("Say which teams took the hits.")
    page.get_by_label("Hits on A").select_option("2")
    expect(answer.locator(".breach")).to_have_text("Not legal.")
    expect(answer).to_contain_text("Hits on A: 2. Hits on B, which could take one of them: 0.")
    page.get_by_label("Hits on A").select_option("1")
    expect(answer).to_contain_text("Hits to place: 2. Targets named: 1.")
    page.get_by_label("Hits on B").select_option("1")
    expect(answer.locator(".task:not(.breach)")).to_have_text("Legal.")
    assert fits(page)
    page.get_by_label("Judge hits that are already placed").tap()
    expect(answer.locator(".task")).to_have_text("Legal ways to place the hits:")


def test_a_choice_that_the_new_rules_lack_is_refused_by_its_name(visit):
    page = visit("/ask")
    answer = page.locator(".answer")
    rules = page.get_by_role("combobox", name="Rules")
    kind = page.get_by_role("combobox", name="Kind").first
    rules.select_option(label="3rd edition (full), revision 2")
    kind.select_option(label="Turret bunker")
    expect(answer).to_contain_text("Legal ways")
    rules.select_option(label="3rd edition (core), revision 2")
    expect(answer).to_have_text("“Turret bunker” is not part of these rules. Choose another.")
    expect(kind.locator(":checked")).to_have_text("Turret bunker")
    kind.select_option("medium-tank")
    page.get_by_role("combobox", name="Status").select_option(label="Bogged Down")
    expect(answer).to_contain_text("Legal ways")
    rules.select_option(label="4th edition, revision 1")
    expect(answer).to_have_text("“Bogged Down” is not part of these rules. Choose another.")


def test_a_field_that_is_left_and_typed_in_again_at_once_gets_no_answer_for_what_it_held(visit):
    page = visit("/ask")
    answer = page.locator(".answer")
    button(page, "Is it won").click()
    expect(answer).to_have_text("Fill in: Distance.")
    enter(page.get_by_label("Distance"), "5")
    expect(answer).to_contain_text("The assault is won")
    page.get_by_label("Distance").evaluate("""async (field) => {
        for (const text of ["5", "3"]) {
            field.blur();
            field.select();
            field.focus();
            document.execCommand("insertText", false, text);
        }
        await new Promise((done) => setTimeout(done, 1000));
    }""")
    assert answer.inner_text() == ""
    page.get_by_label("Distance").blur()
    expect(answer).to_contain_text("The assault is not won")
