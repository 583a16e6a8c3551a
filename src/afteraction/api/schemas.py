"""JSON Schemas as they are published: msgspec's, in a form that generators of TypeScript can read."""

from collections.abc import Iterable
from typing import Any

import msgspec

from afteraction.rules import registry
from afteraction.scenario.form import PRINTED

Schema = dict[str, Any]


def schemas(
    types: Iterable[Any], ref_template: str = "#/$defs/{name}", *, printed: bool = True
) -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each type, and by name the parts to which they refer.

    Without `printed`, a scenario is as the engine writes one, with no figures as the books print them.
    """
    roots, parts = _portable(msgspec.json.schema_components(types, ref_template=ref_template))
    _list_names(parts)
    return roots, _with_printed(parts, allowed=printed)


def _with_printed(node: Any, *, allowed: bool) -> Any:
    if isinstance(node, list):
        return [_with_printed(one, allowed=allowed) for one in node]
    if not isinstance(node, dict):
        return node
    schema = {key: _with_printed(value, allowed=allowed) for key, value in node.items() if key != PRINTED}
    if PRINTED not in node or not allowed:
        return schema
    about = {key: schema.pop(key) for key in ("default", "description") if key in schema}
    return {"anyOf": [schema, *({"type": name} for name in node[PRINTED])], **about}


def _list_names(parts: dict[str, Schema]) -> None:
    """The scenario's types leave these names open, as only the registry knows them."""
    specials: dict[str, None] = {}
    for name in registry.names():
        specials |= dict.fromkeys(special.name for special in registry.rule_set_named(name).special_rules)
    if "ScenarioForm" in parts:
        parts["ScenarioForm"]["properties"]["rules"]["enum"] = list(registry.names())
    for form in parts.keys() & {"ProfileForm", "TeamForm", "PlatoonForm"}:
        parts[form]["properties"]["special"]["items"]["examples"] = list(specials)


def _portable(node: Any) -> Any:
    """A generator that does not know `prefixItems` goes by `items`: false gives `never[]`, and none `unknown[]`.

    `maxItems` already forbids further items, so `items` is free to repeat what the tuple holds.
    """
    if isinstance(node, list | tuple):
        return [_portable(one) for one in node]
    if not isinstance(node, dict):
        return node
    schema = {key: _portable(value) for key, value in node.items()}
    if "prefixItems" in schema and schema.get("maxItems") == len(schema["prefixItems"]):
        kinds: list[Schema] = []
        for kind in schema["prefixItems"]:
            if kind not in kinds:
                kinds.append(kind)
        schema["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    return schema
