"""Advice and good play at a seat."""

from playwright.sync_api import expect

from tests.browser.hands import asked, button, fits, press, seat, told


def test_pressing_an_advised_choice_plays_all_its_moves(visit, server):
    assault = server.create()
    page = visit(seat(assault), phone=True)
    advice = page.get_by_role("region", name="Advice")
    press(page, "Advise")
    advice.get_by_role("button").first.click()
    expect(button(page, "Let the engine roll")).to_be_visible()
    expect(advice).to_have_count(0)
    assault.seq = assault.get().json()["seq"]
    assault.play("roll 1 1")
    asked(page, "counterattack")
    press(page, "Advise")
    expect(advice).to_contain_text("does better than “Break off”", timeout=30_000)
    assert fits(page)
    advice.get_by_role("button", name="Break off").click()
    asked(page, "Drag each team away")


def test_good_play_makes_the_whole_decision_for_the_seat_whose_turn_it_is(visit, server):
    assault = server.create()
    waiting = visit(seat(assault, "Blue"))
    asked(waiting, "waiting")
    expect(button(waiting, "Good play")).to_have_count(0)
    page = visit(seat(assault, "Red"))
    button(page, "Good play").click()
    expect(button(page, "Let the engine roll")).to_be_visible(timeout=30_000)
    told(page, "a2 charges")
