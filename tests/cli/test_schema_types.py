"""The published schemas, as a generator of TypeScript reads them."""

import json

import pytest
from jsonschema import Draft202012Validator

from afteraction.api.schemas import schemas
from afteraction.drawing.shapes import Shape
from tests.support import run


@pytest.mark.parametrize(("point", "valid"), [([1, 2], True), ([1], False), ([1, 2, 3], False), ([1, "2"], False)])
def test_a_point_is_exactly_two_numbers(point, valid):
    schema = json.loads(run("schema", "commands").stdout)
    assert Draft202012Validator(schema).is_valid({"type": "place", "team": "r1", "at": point}) == valid


def test_no_array_reads_as_one_that_can_hold_nothing():
    printed = run("schema").stdout
    assert '"prefixItems"' in printed
    assert '"items": false' not in printed


def test_a_shape_holds_shapes_without_referring_to_itself():
    _, parts = schemas([Shape])
    assert "$ref" not in json.dumps(parts["Shape"])
    Draft202012Validator(parts["Shape"]).validate(["g", {}, [["text", {"x": 1}, ["r1"]]]])
