"""A table may have any name that a person types."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import told, unfold


@pytest.mark.parametrize("name", ["Table 1/2", "..", "Стол №1? #2 50% a+b&c %2F 👩‍✈️/overlay"])
def test_the_links_to_a_table_and_its_overlay_lead_to_it(visit, server, name):
    assault = server.create(table=name)
    assault.play("charge a1 d1")
    page = visit(f"/assaults/{assault.id}")
    unfold(page, "Links and files")
    wall, overlay = (page.get_by_label(label).input_value() for label in ("Spectators", "Overlay for stream software"))
    assert "/tables/" in wall
    page.goto(wall)
    told(page, "a1 charges")
    page.goto(overlay)
    expect(page.locator(".broadcast")).to_contain_text("a1 charges")


def test_an_address_may_be_typed_with_its_slash_and_per_cent_sign_as_they_are(visit, server):
    server.create(table="3/4 100%").play("charge a1 d1")
    told(visit("/tables/3/4 100%"), "a1 charges")
