from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from afteraction import load_scenario
from afteraction.scenario.export import scenario_text
from afteraction.scenario.load import resolve_scenario
from tests.browser.hands import asked, button, drag, middle, pick, pixel, press, team, unfold
from tests.server.running import SKIRMISH
from tests.support import DEPTH

# A chequered mat of 4 by 2 squares, seen from its near edge: the point (u, v) is at 200 + 160 (2u - 1) / depth.
PHOTO = """() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 300 });
    const pen = canvas.getContext("2d");
    const seen = (u, v) => [200 + 160 * (2 * u - 1) / (2 - v), -140 + 400 / (2 - v)];
    for (let column = 0; column < 4; column++) for (let row = 0; row < 2; row++) {
        pen.fillStyle = `rgb(${column * 80} ${row * 240} ${(column + row) % 2 * 240})`;
        pen.beginPath();
        for (const [u, v] of [[0, 0], [1, 0], [1, 1], [0, 1]]) pen.lineTo(...seen((column + u) / 4, (row + v) / 2));
        pen.fill();
    }
    return canvas.toDataURL().split(",")[1];
}"""
CORNERS = [(120, 60), (280, 60), (360, 260), (40, 260)]
SAMPLE = """async (element, places) => {
    await element.decode();
    const image = await createImageBitmap(element);
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return places.map(([u, v]) => [...pen.getImageData(u * image.width, v * image.height, 1, 1).data].slice(0, 3));
}"""


@pytest.fixture
def editor(visit):
    page = visit("/editor", refused=[400])
    expect(button(page, "Add teams")).to_be_enabled()
    pick(page, "Load", "skirmish.toml", scenario_text(resolve_scenario(SKIRMISH)).encode())
    expect(team(page, "d2")).to_be_visible()
    return page


def test_bases_are_dragged_snapped_and_turned_and_terrain_drawn_and_all_is_saved(editor):
    drag(editor, pixel(editor, 0, 0), pixel(editor, 0, 3 - DEPTH - 0.12))
    expect(editor.locator(".hint")).to_contain_text("d1: contact")
    team(editor, "a2").click()
    expect(editor.locator(".hint")).to_contain_text('d2: 1.74"')
    drag(editor, middle(editor.locator("[data-key=turn]")), pixel(editor, 5, 0))
    expect(editor.get_by_label("Facing")).to_have_value("90")
    team(editor, "a2").press("e")
    expect(editor.get_by_label("Facing")).to_have_value("105")
    team(editor, "a2").press("Shift+ArrowRight")
    expect(editor.get_by_label("x", exact=True)).to_have_value("4")
    press(editor, "↶ Undo")
    expect(editor.get_by_label("x", exact=True)).to_have_value("3")
    unfold(editor, "Terrain and photo")
    press(editor, "Wall")
    for x in (2, 5):
        editor.mouse.click(*pixel(editor, x, 2))
    press(editor, "Finish")
    expect(editor.locator(".wall")).to_have_count(1)

    with editor.expect_download() as download:
        press(editor, "Save")
    saved = load_scenario(Path(download.value.path()))
    assert abs(saved.teams[0].base.y - (3 * 25_400 - 32_000)) < 100
    assert saved.teams[1].facing == 105_000
    assert [(round(x / 25_400), round(y / 25_400)) for x, y in saved.terrain[0].points] == [(2, 2), (5, 2)]
    editor.reload()
    expect(editor.locator(".wall")).to_have_count(1)


def test_undo_goes_back_past_a_load_to_the_empty_table(editor):
    press(editor, "↶ Undo")
    expect(editor.locator(".team")).to_have_count(0)
    expect(button(editor, "↶ Undo")).to_be_disabled()


def test_a_bad_file_is_explained_and_play_can_start_in_mid_assault(editor):
    pick(editor, "Load", "bad.toml", b"units = ")
    expect(editor.get_by_role("status")).to_contain_text("not valid TOML")
    drag(editor, pixel(editor, 0, 0), pixel(editor, 0, 3 - DEPTH - 0.12))
    expect(editor.locator(".hint")).to_contain_text("d1: contact")
    unfold(editor, "The game")
    editor.get_by_role("combobox", name="Rules").select_option("v3-core")
    unfold(editor, "Where play stands")
    editor.get_by_role("combobox", name="Phase").select_option("RollToHit")
    press(editor, "Start the assault")
    asked(editor, "Red to roll")


def test_a_photo_is_squared_up_by_its_four_corners(editor):
    unfold(editor, "Terrain and photo")
    pick(editor, "Trace a photo", "mat.png", b64decode(editor.evaluate(PHOTO)))
    on_screen = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    for number, corner in enumerate(CORNERS, 1):
        to = editor.locator(".corners").evaluate(on_screen, list(corner))
        drag(editor, middle(button(editor, f"Corner {number}")), (to["x"], to["y"]))
    editor.get_by_label("1 – 2").fill("20")
    editor.get_by_label("2 – 3").fill("10")
    press(editor, "Use the photo")
    photo = editor.locator(".table image")
    expect(photo).to_have_attribute("width", "508")
    expect(photo).to_have_attribute("y", "-254")

    # Near each square's corners, where a stretch without perspective would land in the next square.
    squares = [(c, r, du, dv) for c in range(4) for r in range(2) for du in (0.1, 0.9) for dv in (0.1, 0.9)]
    found = photo.evaluate(SAMPLE, [[(c + du) / 4, (r + dv) / 2] for c, r, du, dv in squares])
    assert found == [pytest.approx([c * 80, r * 240, (c + r) % 2 * 240], abs=8) for c, r, _, _ in squares]
