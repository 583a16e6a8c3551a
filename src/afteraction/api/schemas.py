"""JSON Schemas as they are published: msgspec's, in a form that generators of TypeScript can read."""

from collections.abc import Iterable
from typing import Any

import msgspec

Schema = dict[str, Any]


def schemas(types: Iterable[Any], ref_template: str = "#/$defs/{name}") -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each type, and by name the parts to which they refer."""
    roots, parts = _portable(msgspec.json.schema_components(types, ref_template=ref_template))
    if "Shape" in parts:
        # An array that holds itself does not compile in what the OpenAPI generators write.
        child = {"type": "array", "description": "Another Shape"}
        parts["Shape"]["prefixItems"][2]["items"] = {"anyOf": [child, {"type": "string"}]}
    return roots, parts


def _portable(node: Any) -> Any:
    """A generator that does not know `prefixItems` reads `items: false` as an array that can hold nothing.

    `maxItems` already forbids further items, so `items` is free to repeat what the tuple holds.
    """
    if isinstance(node, list | tuple):
        return [_portable(one) for one in node]
    if not isinstance(node, dict):
        return node
    schema = {key: _portable(value) for key, value in node.items()}
    if "prefixItems" in schema and schema.get("items") is False:
        first, *others = schema["prefixItems"]
        schema["items"] = first if all(other == first for other in others) else {}
    return schema
