"""Put the routes together."""

from importlib.metadata import version

from litestar import Litestar, Router
from litestar.config.cors import CORSConfig
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme
from litestar.types import ASGIApp

from afteraction.server import (
    army,
    creating,
    disputes,
    editor,
    listing,
    news,
    odds,
    pages,
    playing,
    reading,
    rules,
    table,
)
from afteraction.server.errors import respond
from afteraction.server.guard import guarded
from afteraction.server.hub import Hub
from afteraction.server.openapi import Document
from afteraction.server.rate import Allowance
from afteraction.server.settings import BODY_BYTES
from afteraction.server.table_names import keeping_names_whole

_API = (creating, listing, playing, reading, news, table, rules, army, editor, odds, disputes)


def make_app(hub: Hub) -> ASGIApp:
    settings = hub.settings
    rate = Allowance(settings.requests_a_minute)
    bearer = SecurityScheme("http", "A seat's token; for creating an assault, the server's key.", scheme="bearer")
    app = Litestar(
        [Router("/api", route_handlers=[route for part in _API for route in part.ROUTES]), *pages.ROUTES],
        cors_config=CORSConfig(list(settings.cors), expose_headers=["Afteraction-Seq"]) if settings.cors else None,
        exception_handlers={Exception: respond},
        lifespan=[lambda _: hub.running()],
        logging_config=None,
        middleware=[rate.middleware],
        openapi_config=OpenAPIConfig(
            "afteraction",
            version("afteraction"),
            components=Components(security_schemes={"bearer": bearer}),
            render_plugins=[Document()],
            use_handler_docstrings=True,
        ),
        request_max_body_size=BODY_BYTES,
        state=State({"hub": hub}),
    )
    return guarded(keeping_names_whole(app), settings, hub.precedence)
