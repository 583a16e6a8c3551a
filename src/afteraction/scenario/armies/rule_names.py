"""What the names of rules mean to the engine, whether they are linked to an entry or typed in a card's Notes."""

import re
from functools import lru_cache

from msgspec import Struct

from afteraction.scenario.armies.figures import key

_SPECIAL = {
    "urrah": "ur+a+h?",
    "banzai": "banzai(?:charge)?",
    "cavalry": "cavalry(?:unit)?",
    "company-command": "companycommand(?:er)?",
    "bazooka-skirts": "bazookaskirts?",
    "body-armour": "bodyarmou?r",
}
_FLAGS = {
    "heavy_weapon": "heavyweapons?",
    "independent": "independ[ae]nt(?:tank|infantry|gun)?(?:unit|team)?",
    "flame": "flamethrowers?",
}
_FIGURES = {
    "assault": r"ass?[au]{1,2}lt?([1-6])",
    "pinned_rof": r"pinnedrof(\d)",
    "limited": r"\w*limited([1-9])",
}
# These only repeat a team's kind, or give the reason for a rating that its card already has.
_IN_THE_FIGURES = (
    "(?:unarmoured)?(?:tank|infantry|gun)?(?:unit)?|spgun|protectedammo|transportattachment|tigerace|artillery|salvo"
)


class Rules(Struct, frozen=True):
    special: tuple[str, ...] = ()
    heavy_weapon: bool = False
    independent: bool = False
    flame: bool = False
    assault: int | None = None
    pinned_rof: int | None = None
    limited: int | None = None
    unplayed: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def read_rules(names: tuple[str, ...]) -> Rules:
    meanings = [(name, _meaning(key(name))) for name in names]
    fields = dict(meaning for _, meaning in meanings if meaning)
    special = tuple(name for name in _SPECIAL if name in fields)
    return Rules(
        special=special,
        heavy_weapon="heavy_weapon" in fields,
        independent="independent" in fields,
        flame="flame" in fields,
        assault=fields.get("assault"),
        pinned_rof=fields.get("pinned_rof"),
        limited=fields.get("limited"),
        unplayed=tuple(name for name, meaning in meanings if not meaning),
    )


@lru_cache(maxsize=1024)
def _meaning(name: str) -> tuple[str, int] | None:
    for meaning, pattern in (_SPECIAL | _FLAGS | _FIGURES | {"": _IN_THE_FIGURES}).items():
        if found := re.fullmatch(pattern, name):
            return meaning, int(found[1]) if found.groups() else 0
    return None
