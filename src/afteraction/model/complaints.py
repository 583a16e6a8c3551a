"""What parsers and the operating system complain of, in the reader's language.

Each template is the English as its source words it. A complaint that is not listed passes through unchanged.
"""

import re
from functools import cache

from afteraction.model.language import mark, say, spoken

_LONGEST = 500  # a longer one quotes so much of the input that its reader will see only the start

# A `cause` is itself a complaint. Of two that could match, the fuller comes first.
_COMPLAINTS = (
    # tomllib
    mark("{cause} (at line {line}, column {column})"),
    mark("{cause} (at end of document)"),
    mark("Invalid statement"),
    mark("Invalid value"),
    mark("Invalid initial character for a key part"),
    mark("Invalid date or datetime"),
    mark("Invalid hex value"),
    mark("Expected newline or end of document after a statement"),
    mark("Expected '=' after a key in a key/value pair"),
    mark("Expected '{sign}' at the end of a table declaration"),
    mark("Expected '{sign}' at the end of an array declaration"),
    mark('Expected "{sign}"'),
    mark("Cannot overwrite a value"),
    mark("Cannot declare {key} twice"),
    mark("Cannot mutate immutable namespace {key}"),
    mark("Cannot redefine namespace {key}"),
    mark("Duplicate inline table key {key}"),
    mark("Unclosed array"),
    mark("Unclosed inline table"),
    mark("Unterminated string"),
    mark("Unescaped '\\' in a string"),
    mark("Illegal character {character}"),
    mark("Found invalid character {character}"),
    # json
    mark("{cause}: line {line} column {column} (char {offset})"),
    mark("Expecting value"),
    mark("Expecting '{sign}' delimiter"),
    mark("Expecting property name enclosed in double quotes"),
    mark("Illegal trailing comma before end of object"),
    mark("Illegal trailing comma before end of array"),
    mark("Unterminated string starting at"),
    mark("Invalid control character at"),
    mark("Invalid \\escape"),
    mark("Extra data"),
    # expat
    mark("{cause}: line {line}, column {column}"),
    mark("syntax error"),
    mark("no element found"),
    mark("not well-formed (invalid token)"),
    mark("unclosed token"),
    mark("partial character"),
    mark("mismatched tag"),
    mark("duplicate attribute"),
    mark("junk after document element"),
    mark("undefined entity"),
    mark("unbound prefix"),
    mark("XML or text declaration not at start of entity"),
    mark("encoding specified in XML declaration is incorrect"),
    mark("unknown encoding: {name}"),
    # msgspec
    mark("{cause} - at `{path}`"),
    mark("Expected `{wanted}`, got `{found}`"),
    mark("Expected `{wanted}` of length {length}, got {found}"),
    mark("Expected `{wanted}` of length {length}"),
    mark("Expected `{wanted}` matching regex {pattern}"),
    mark("Expected `{wanted}` {bound}"),
    mark("Object missing required field `{key}`"),
    mark("Object contains unknown field `{key}`"),
    mark("Invalid enum value {value}"),
    mark("Invalid value {value}"),
    mark("Invalid base64 encoded string"),
    mark("Input data was truncated"),
    mark("JSON is malformed: {cause} (byte {offset})"),
    mark("invalid character"),
    mark("trailing characters"),
    mark("object keys must be strings"),
    mark("trailing comma in object"),
    mark("trailing comma in array"),
    mark("expected '{sign}' or '{other}'"),
    mark("expected '{sign}'"),
    # Litestar
    mark("Not Found"),
    mark("Method Not Allowed"),
    mark("Missing required query parameter {key} for path {path}"),
    # the operating system
    mark("No such file or directory"),
    mark("Permission denied"),
    mark("Is a directory"),
    mark("Not a directory"),
    mark("No space left on device"),
    mark("Read-only file system"),
    mark("Input/output error"),
)


def reworded(complaint: object) -> str:
    text = str(complaint)
    if spoken() == "en" or len(text) > _LONGEST:
        return text
    for template in _COMPLAINTS:
        if found := _pattern(template).fullmatch(text):
            facts = found.groupdict()
            if "cause" in facts:
                facts["cause"] = reworded(facts["cause"])
            return say(template, **facts)
    return text


@cache
def _pattern(template: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(template)))
