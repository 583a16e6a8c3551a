"""The form for a ruling, on a phone."""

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
    expect(answer).to_contain_text("fire.score (secondary source)")
    enter(page.get_by_label("Hits, saved or not"), "5")
    expect(answer).to_contain_text("The charge is stopped.")
    assert fits(page)
    page.get_by_role("combobox", name="Rules").select_option(label="v3-core, revision 2")
    expect(answer).to_have_text("The rules v3-core have no such step.")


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
    page.get_by_role("combobox", name="Rules").select_option(label="v4, revision 1")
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
