from playwright.sync_api import expect

from tests.browser.hands import asked, button, drag, fits, pixel, press, swipe, team, told, unfold


def roll(page, faces):
    page.get_by_label("The table's dice, in order").fill(faces)
    press(page, "Use the table's dice")


def test_a_table_is_built_fought_from_two_seats_watched_and_mailed(visit, server, tmp_path):
    host = visit("/")
    host.get_by_role("link", name="Set up a table").click()
    for platoon, last in (("attackers", "a3"), ("defenders", "d3")):
        expect(button(host, "Add teams")).to_be_enabled()
        host.get_by_role("combobox", name="Platoon").select_option(label=platoon)
        press(host, "Add teams")
        expect(team(host, last)).to_be_visible()
    unfold(host, "Terrain and photo")
    press(host, "Wall")
    for x in (-1.5, 1.1):
        host.mouse.click(*pixel(host, x, 3.5))
    press(host, "Finish")
    press(host, "Start the assault")
    asked(host, "Allies to charge")
    unfold(host, "Links and files")
    allies = visit(host.get_by_label("Seat: Allies").input_value(), refused=[403])
    axis = visit(host.get_by_label("Seat: Axis").input_value(), phone=True, color_scheme="dark")
    spectator = visit(host.get_by_label("Spectators").input_value())
    asked(axis, "Axis: waiting")
    asked(spectator, "Watching live")
    assert "token" not in allies.url

    team(allies, "a1").click()
    asked(allies, "a1 can reach: d1")
    expect(allies.locator(".ghost").first).to_be_visible()
    team(allies, "d1").click()
    expect(spectator.locator(".now")).to_contain_text("a1 charges")
    told(allies, "a1 charges")
    press(allies, "↶ Undo")
    expect(spectator.locator(".undone")).to_contain_text("a1 charges")
    press(allies, "↷ Redo")
    expect(spectator.locator(".undone")).to_have_count(0)
    drag(allies, pixel(allies, 2.44, 0), pixel(allies, 2.44, 3))
    told(allies, "a2 charges")
    press(allies, "Finish by default")

    roll(allies, "1 1 1")
    asked(axis, "Axis: your turn")
    press(allies, "↶ Undo")
    press(allies, "Ask them")
    press(axis, "Decline")
    for seat in (allies, axis):
        expect(seat.locator(".alert.ask")).to_contain_text("The request by Allies was ended by a note: “Declined.”")
    told(spectator, "has lapsed")
    press(allies, "↶ Undo")
    press(allies, "Ask them")
    press(axis, "Agree")
    asked(allies, "Allies to roll 3 dice")
    roll(allies, "6 2 1")
    asked(axis, "Axis to place the hits")
    team(axis, "d1").tap()
    press(axis, "Place hits: 1 of 1")
    told(spectator, "d1 is Destroyed")

    allies.reload()
    asked(allies, "Allies: your turn")
    team(allies, "a1").click()
    team(allies, "d1").click()
    told(allies, "a1 takes the place of d1")
    press(allies, "Done")
    spectator.keyboard.press("Home")
    asked(spectator, "Looking back")
    axis.get_by_role("radio", name="1").tap()
    press(axis, "Use the table's dice")
    press(axis, "Break off")
    told(spectator, "Allies wins")
    expect(spectator.locator('[data-key="team/d1"]')).to_be_visible()
    press(spectator, "Back to live")
    expect(spectator.locator('[data-key="team/d1"]')).to_have_count(0)

    axis.evaluate("scrollTo(0, 0)")
    swipe(axis, pixel(axis, 4.88, 4.33), pixel(axis, 4.88, 9.5))
    told(axis, "d3 falls back")
    assert fits(axis)
    press(axis, "Finish by default")
    asked(allies, "Allies to consolidate")
    press(allies, "Done")
    asked(spectator, "won by Allies")

    with host.expect_download() as download:
        host.get_by_role("button", name="Save the replay").click()
    download.value.save_as(tmp_path / "mailed.html")
    mailed = visit((tmp_path / "mailed.html").as_uri())
    told(mailed, "The assault is over, won by Allies")
    expect(mailed.locator("summary").first).to_contain_text("CLEAN")
    log = server.http.get(f"/api/assaults/{host.url.split('/')[-1]}/audit").json()
    expect(mailed.locator("code")).to_have_text(log["head"])
    expect(mailed.locator(".branches button")).to_have_count(3)
