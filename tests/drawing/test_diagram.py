"""The phase diagram."""

import msgspec

from afteraction.drawing.diagram import diagram
from afteraction.rules.registry import rule_set_named


def test_a_way_out_whose_arrow_would_pass_behind_a_box_is_marked_instead():
    drawn = msgspec.json.encode(diagram(rule_set_named("v4").graph))
    assert b"The assault can end here" in drawn
