"""Sentences are made on display, in the language chosen for the current thread or task."""

import unicodedata


def mark(template: str) -> str:
    """Mark a template that `say` will be given later."""
    return template


def say(template: str, /, **facts: object) -> str:
    return template.format(**facts)


def say_count(one: str, many: str, count: int, /, **facts: object) -> str:
    return (one if count == 1 else many).format(count=count, **facts)


def printable(text: str) -> str:
    """Users' text, with escape codes, line breaks and direction overrides spelt out instead of obeyed."""
    if text.isprintable():
        return text
    return "".join(
        char.encode("unicode_escape").decode() if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") else char
        for char in text
    )
