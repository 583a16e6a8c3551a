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


@pytest.mark.parametrize(("child", "valid"), [(["text", {"x": 1}, ["r1"]], True), (["text", {}, [1]], False)])
def test_the_children_of_a_shape_are_shapes_or_text(child, valid):
    (root,), parts = schemas([Shape])
    assert Draft202012Validator(root | {"$defs": parts}).is_valid(["g", {}, [child]]) == valid


def test_the_scenario_schema_names_the_rule_sets_and_the_special_rules():
    parts = json.loads(run("schema", "scenario").stdout)["$defs"]
    assert {"v3-core", "v3-full"} <= set(parts["ScenarioForm"]["properties"]["rules"]["enum"])
    for form in ("ProfileForm", "TeamForm", "PlatoonForm"):
        listed, as_text = parts[form]["properties"]["special"]["anyOf"]
        assert {"banzai", "urrah"} <= set(listed["items"]["examples"])
        assert as_text == {"type": "string"}
