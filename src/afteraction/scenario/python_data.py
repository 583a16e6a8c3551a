"""A program's own dicts, lists and tuples as the text of a file, so that they are checked just as a file is."""

import json
from collections.abc import Mapping
from datetime import date, time

from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.scenario.typed_values import too_deep


def as_json(table: Mapping[str, object]) -> str:
    if not isinstance(table, Mapping):
        raise InputError(say("expected text or a dict, not {type}", type=type(table).__name__))
    try:
        return json.dumps(table, ensure_ascii=False, separators=(",", ":"), default=_writable)
    except RecursionError:
        raise too_deep() from None
    except (TypeError, ValueError) as error:
        raise InputError(say("it holds what no file could: {error}", error=error)) from None


def _writable(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, date | time):  # TOML has these, and JSON has not
        return str(value)
    raise TypeError(say("a value of type {type}", type=type(value).__name__))
