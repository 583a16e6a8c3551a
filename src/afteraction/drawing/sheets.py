"""A picture in parts. An event changes few teams, so most parts are the very ones of the frame before."""

from collections.abc import Iterable, Sequence

from afteraction.drawing.shapes import Pieces, Shape
from afteraction.model.teams import Team

Sheets = list[Pieces]
"""No two hold the same key."""

_BLOCK = 20  # teams


def blocks(teams: Sequence[Team]) -> list[tuple[Team, ...]]:
    """Whatever is drawn for one block can be cached until a team of that block changes."""
    return [tuple(teams[first : first + _BLOCK]) for first in range(0, len(teams), _BLOCK)]


def merged(sheets: Iterable[Pieces]) -> Pieces:
    pieces: Pieces = {}
    for sheet in sheets:
        pieces |= sheet
    return pieces


def changes(shown: Sheets, sheets: Sheets) -> dict[str, Shape | None]:
    """What turns the one picture into the other. None removes a piece."""
    in_both = set(map(id, shown)).intersection(map(id, sheets))
    before = merged(sheet for sheet in shown if id(sheet) not in in_both)
    after = merged(sheet for sheet in sheets if id(sheet) not in in_both)
    changed: dict[str, Shape | None] = {key: piece for key, piece in after.items() if before.get(key) != piece}
    return changed | dict.fromkeys(key for key in before if key not in after)
