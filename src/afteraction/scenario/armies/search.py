"""Finding a profile by a name typed without care for case, accents or punctuation."""

import unicodedata
from collections.abc import Iterable

from afteraction.scenario.armies.figures import key


def loosely(name: str) -> str:
    return key(unicodedata.normalize("NFKD", name))


def matches(text: str, names: Iterable[str]) -> bool:
    """Whether each word of the text is in one of the names."""
    searched = " ".join(map(loosely, names)) if text else ""
    return all(loosely(word) in searched for word in text.split())
