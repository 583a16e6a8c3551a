"""Where the engine's dice come from. docs/dice.md specifies the scheme, which never changes."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING, Final

from afteraction.model.events import PhraseAdded

if TYPE_CHECKING:
    from afteraction.engine.resolve import Draw

SCHEME: Final = "sha256-d6-1"


@dataclass(frozen=True)
class Seeded:
    """Dice that anyone who knows the seed can repeat, and foresee. The log holds the seed."""

    seed: str | int


@dataclass(frozen=True)
class Sealed:
    """Dice from a secret. The log opens with its hash, and `Reveal` publishes it."""


def face(seed: tuple[str, ...], round_number: int, purpose: str, key: str, ordinal: int) -> int:
    parts = [part.encode() for part in (SCHEME, *seed, str(round_number), purpose, key, str(ordinal))]
    digest = b"".join([b"%d:%b," % (len(part), part) for part in parts])
    while True:
        digest = sha256(digest).digest()
        for byte in digest:
            # 252 is a multiple of six, so that no face is favoured.
            if byte < 252:
                return byte % 6 + 1


def from_seed(seed: str) -> "Draw":
    return partial(face, (seed,))


def from_secret(secret: str, phrases: Iterable[PhraseAdded]) -> "Draw":
    return partial(face, (secret, *(part for phrase in phrases for part in (phrase.side, phrase.text))))


def from_chance(*_: object) -> int:
    return secrets.randbelow(6) + 1


def new_secret() -> str:
    return secrets.token_hex(32)


def seal(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
