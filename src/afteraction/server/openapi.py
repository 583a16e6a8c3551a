"""The OpenAPI document: Litestar's account of the routes, with msgspec's account of the data.

Litestar's own schemas refuse some real commands, and allow fields that the server refuses.
"""

from collections.abc import Iterator
from typing import Any

import msgspec
from litestar import Litestar, Request
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.routes import HTTPRoute

from afteraction.api.messages import Failure
from afteraction.api.schemas import schemas


class Document(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        shapes = [Failure, *_shapes(request.app)]
        _, parts = schemas(shapes, ref_template="#/components/schemas/{name}")
        components = openapi_schema["components"]
        exact = components | {"schemas": components["schemas"] | parts}
        return super().render(request, openapi_schema | {"components": exact})


def _shapes(app: Litestar) -> Iterator[type]:
    for handler in (one for route in app.routes if isinstance(route, HTTPRoute) for one in route.route_handlers):
        if not handler.resolve_include_in_schema():
            continue
        signature = handler.parsed_fn_signature
        for field in (signature.return_type, signature.parameters.get("data")):
            if field and field.is_subclass_of(msgspec.Struct):
                yield field.annotation
