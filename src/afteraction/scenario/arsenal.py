"""A weapon from its line in an army book's arsenal: name, range, ROF, Anti-tank, Firepower and notes."""

import re
from typing import Any

from afteraction.model.errors import InputError, unknown
from afteraction.model.language import say
from afteraction.model.units import Units
from afteraction.scenario.form import WeaponForm
from afteraction.scenario.printed import LENGTH, plain
from afteraction.scenario.typed_values import fold, tidied

TANK_ASSAULT = re.compile(r"(?:tank[ _-]?assault|танковая атака)[ :=-]*(\d{1,2})", re.IGNORECASE)

_NEXT = r"[ ,;|]+"
_FIGURES = (
    rf"{_NEXT}(?P<rof>\d+|-){_NEXT}(?P<anti_tank>\d+|-){_NEXT}(?P<firepower>\d+(?: ?\+)?|auto|-)"
    r"(?:[ ,;|.]+(?P<notes>.*))?"
)
# In "PaK 7,5cm" the comma is the calibre's, unless the line has no space after any comma.
_AFTER_THE_NAME = r"(?:[;|:] ?|, |(?<!\d),|,(?!\d ?(?:cm|см)|.*, ))"
_CALIBRE = r"\d+[.,]\d+ ?(?:cm|см)|\d+ ?(?:mm|мм)"  # no book prints such a range
# A name may hold a length too, so the reading with the clearest range comes first.
_LINES = [
    re.compile(rf"(?P<name>.+?){start}(?!{_CALIBRE})(?P<range>{length}){_FIGURES}", re.IGNORECASE)
    for start, length in ((_AFTER_THE_NAME, LENGTH), (" ", LENGTH), (_AFTER_THE_NAME, r"\d+(?:\.\d+)?"))
]

_PINNED = re.compile(r"rof (\d+) (?:when|if) pinned(?: down)?", re.IGNORECASE)
NOTES: dict[str, dict[str, Any]] = {
    "Hull mounted": {"arc": "front-180"},
    "Rear mounted": {"arc": "rear-180"},
    "Turntable": {"arc": "all-round"},
    "Flame-thrower": {"flame": True},
}
UNPLAYED_NOTES = (
    "Anti-aircraft",
    "Awkward layout",
    "Breakthrough gun",
    "Bunker buster",
    "Can fire over friendly teams",
    "Full ROF when moving",
    "Gun shield",
    "Heavy anti-aircraft",
    "Limited vision",
    "No HE",
    "One-man turret",
    "Protected ammo",
    "Self-defence anti-aircraft",
    "Semi-indirect fire",
    "Slow traverse",
    "Smoke",
    "Smoke bombardment",
    "Stabiliser",
)
"""The engine has no rule for these. Any other note is refused, as it could be a figure that was meant to count."""


def read_line(line: str, units: Units) -> dict[str, Any]:
    """The keys of a weapon and, if a note gives it, its team's `tank_assault`."""
    text = plain(line.strip().replace("\t", " | "))
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _LINES)), None)
    if not found or re.match(r"\d", found["notes"] or ""):
        raise InputError(
            say(
                "expected a name, range, ROF, Anti-tank and Firepower, such as: {example}",
                example='7.5cm gun, 32"/80cm, 2, 11, 3+',
            )
        )
    given: dict[str, Any] = found.groupdict() | {"name": found["name"].strip(" ,;|")}
    notes = _read_notes(given.pop("notes") or "")
    team = {"tank_assault": notes.pop("tank_assault")} if "tank_assault" in notes else {}
    if re.search(r"flame[ -]?thrower|огнем[её]т", given["name"], re.IGNORECASE):
        given["flame"] = True
    weapon: dict[str, Any] = tidied(given | notes, WeaponForm, units)
    return weapon | team


def _read_notes(notes: str) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    for note in re.split(r"[,;|.]", notes):
        for key, value in _read_note(note.strip(" ()")).items():
            if keys.setdefault(key, value) != value:
                raise InputError(say("it gives `{key}` twice: {one} and {other}", key=key, one=keys[key], other=value))
    return keys


def _read_note(note: str) -> dict[str, Any]:
    if found := _PINNED.fullmatch(note):
        return {"pinned_rof": found[1]}
    if found := TANK_ASSAULT.fullmatch(note):
        return {"tank_assault": int(found[1])}
    for known, keys in NOTES.items():
        if fold(known) == fold(note):
            return keys
    if fold(note) in ("", *map(fold, UNPLAYED_NOTES)):
        return {}
    raise unknown("note", note, [*NOTES, "ROF 3 when pinned", "Tank Assault 4", *UNPLAYED_NOTES])
