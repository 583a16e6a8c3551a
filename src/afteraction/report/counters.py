"""How one team is drawn. Sides, kinds and statuses differ in shape or words as well as in colour."""

from functools import lru_cache

from afteraction.model.language import Language, mark, say
from afteraction.model.teams import Kind, Team
from afteraction.report.shapes import Shape, shape, spot
from afteraction.report.words import KINDS, STATUSES

_SYMBOLS: dict[Kind, str] = {
    "infantry": "M-6,-3.5H6V3.5H-6ZM-6,-3.5L6,3.5M6,-3.5L-6,3.5",
    "gun": "M0,-4.5V0M-5,4L0,0L5,4M-4,0H4",
    "man-packed": "M0,-4.5V1M-2,-2.5L0,-4.5L2,-2.5M0,1a1.6,1.6 0 1 0 .01,0",
    "tank": "M-3,-3.2H3a3.2,3.2 0 0 1 0,6.4H-3a3.2,3.2 0 0 1 0,-6.4Z",
    "transport": "M-6,-3.5H6V1H-6ZM-3.5,1a1.5,1.5 0 1 0 .01,0M3.5,1a1.5,1.5 0 1 0 .01,0",
}
_BADGES = {"bailed": mark("BAILED"), "bogged": mark("BOGGED"), "wrecked": mark("WRECK")}


def pill(style: str, text: str, x: float, y: float, size: float) -> Shape:
    width = size * (0.62 * len(text) + 0.9)
    plate = shape("rect", x=x - width / 2, y=y - size * 0.68, width=width, height=size * 1.36, rx=size * 0.68)
    return shape("g", f"pill {style}", plate, shape("text", "", text, x=x, y=y + size * 0.35, font_size=size))


def footprint(team: Team, style: str, margin: int = 0) -> Shape:
    """The base, or everything within `margin` of it."""
    width, depth, (x, y) = team.size[0] / 1_000, team.size[1] / 1_000, spot(team.base.centre)
    extra, turn = margin / 1_000, f"translate({x} {y}) rotate({team.facing / 1_000:g})"
    box = {"x": -width / 2 - extra, "y": -depth / 2 - extra, "width": width + 2 * extra, "height": depth + 2 * extra}
    return shape("rect", style, **box, rx=extra, transform=turn)


@lru_cache(maxsize=4_096)
def counter(team: Team, side: int, side_name: str, pinned: bool, hits: int, _: Language) -> Shape:
    width, depth, (x, y) = team.size[0] / 1_000, team.size[1] / 1_000, spot(team.base.centre)
    gone = team.status == "removed"
    status = say("marker") if gone and team.marker else say(STATUSES[team.status])
    pinned = pinned and team.living
    about = ", ".join([f"{team.id}: {side_name}", say(KINDS[team.kind]), status, *[say("Pinned Down")] * pinned])
    plate = [shape("rect", "base", x=-width / 2, y=-depth / 2, width=width, height=depth)]
    if team.living:
        edge = -depth / 2
        nose = f"M{-width / 2},{edge}h{width}v1.8H3.5L0,{edge + 4.8:g}L-3.5,{edge + 1.8:g}H{-width / 2}Z"
        plate.append(shape("path", "front", d=nose))
    else:
        plate.append(
            shape("path", "cross", d=f"M{-width / 2},{-depth / 2}l{width},{depth}m0,{-depth}l{-width},{depth}")
        )
    # The label stays upright, so it has the room of whichever edge now lies across the page.
    across, down = (
        (width, depth) if team.facing % 180_000 <= 45_000 or team.facing % 180_000 >= 135_000 else (depth, width)
    )
    name = team.id if len(team.id) <= 14 else f"{team.id[:13]}…"
    size = max(3.5, min(10.0, down / 3.2, 1.55 * (across - 3) / len(name)))
    upright = [
        shape(
            "path",
            "symbol",
            d=_SYMBOLS[team.kind],
            transform=f"translate(0 {-min(4.5, down / 7):.1f}) scale({min(1, down / 34):.2f})",
        ),
        shape("text", "name", name, y=size * 0.75 + min(2.5, down / 14), font_size=size),
    ]
    badge = say("MARKER") if gone and team.marker else say(_BADGES[team.status]) if team.status in _BADGES else ""
    if badge or pinned:
        upright.append(pill("status" if badge else "pinned", badge or say("PINNED"), 0, down / 2, 5.2))
    if hits and team.living:
        upright.append(pill("hits", "✸" + (str(hits) if hits > 1 else ""), across / 2 - 2, 2 - down / 2, 8))
    turned = shape("g", "", *plate, transform=f"rotate({team.facing / 1_000:g})")
    style = f"team side{side} {team.status}"
    return shape("g", style, shape("title", "", about), turned, *upright, transform=f"translate({x} {y})")
