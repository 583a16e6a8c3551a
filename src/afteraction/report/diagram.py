"""The state diagram, laid out for a page. Its arrows are the Machine's transitions."""

from math import atan2, degrees

from afteraction.model.language import say
from afteraction.model.phases import Phase
from afteraction.report.shapes import Shape, shape
from afteraction.report.words import PHASES
from afteraction.rules.machine import TRANSITIONS

_CELLS: dict[Phase, tuple[int, int]] = {
    "ChargeIntoContact": (0, 0),
    "RollToHit": (1, 0),
    "Allocate": (2, 0),
    "Saves": (3, 0),
    "MarkDestroyed": (3, 1),
    "CheckWin": (2, 1),
    "Motivation": (1, 1),
    "Counterattack": (0, 1),
    "BreakOff": (1, 2),
    "Consolidate": (2, 2),
    "Ended": (3, 2),
}
_WIDTH, _HEIGHT, _ACROSS, _DOWN = 84, 32, 99, 48


def diagram() -> Shape:
    cells = _CELLS
    centres = {phase: (column * _ACROSS, row * _DOWN) for phase, (column, row) in cells.items()}
    top, rail = (
        min(y for _, y in centres.values()) - _HEIGHT // 2,
        max(y for _, y in centres.values()) + _HEIGHT // 2 + 12,
    )
    arrows = []
    for source, target in dict.fromkeys(
        (source, target) for _, source, target in TRANSITIONS if {source, target} <= cells.keys()
    ):
        (ax, ay), (bx, by) = centres[source], centres[target]
        if abs(bx - ax) <= _ACROSS and abs(by - ay) <= _DOWN:
            dx, dy = (bx - ax) / _ACROSS, (by - ay) / _DOWN
            inset = 8 * bool(dx and dy)
            across, down = dx * (_WIDTH / 2 - inset), dy * _HEIGHT / 2
            path = [(ax + across, ay + down), (bx - across, by - down)]
        else:
            left = -_WIDTH / 2 - 8
            path = [(ax - _WIDTH / 2, ay), (left, ay), (left, rail), (bx, rail), (bx, by + _HEIGHT / 2)]
        arrows.append(_arrow(path))
    boxes = [_box(phase, *centre) for phase, centre in centres.items()]
    view = f"{-_WIDTH / 2 - 11} {top - 2} {3 * _ACROSS + _WIDTH + 14} {rail - top + 5}"
    return shape(
        "svg", "diagram", *arrows, *boxes, viewBox=view, role="img", aria_label=say("The phases of an assault")
    )


def _arrow(path: list[tuple[float, float]]) -> Shape:
    (ax, ay), (bx, by) = path[-2:]
    head = shape(
        "path", d="M0,0L-5,-2.6V2.6Z", transform=f"translate({bx} {by}) rotate({degrees(atan2(by - ay, bx - ax)):.0f})"
    )
    return shape("g", "arrow", shape("polyline", points=" ".join(f"{x},{y}" for x, y in path)), head)


def _box(phase: Phase, x: int, y: int) -> Shape:
    words = say(PHASES[phase]).split()
    cut = min(range(1, len(words) + 1), key=lambda n: max(len(" ".join(words[:n])), len(" ".join(words[n:]))))
    lines = (
        [" ".join(words)]
        if len(" ".join(words)) <= 12
        else [line for line in (" ".join(words[:cut]), " ".join(words[cut:])) if line]
    )
    size = min(11.0, 1.6 * (_WIDTH - 4) / max(map(len, lines)))
    texts = [
        shape("text", "", line, x=x, y=y + 4 + 12 * n - 6 * (len(lines) - 1), font_size=size)
        for n, line in enumerate(lines)
    ]
    return shape(
        "g",
        "phase",
        shape("rect", x=x - _WIDTH / 2, y=y - _HEIGHT / 2, width=_WIDTH, height=_HEIGHT, rx=7),
        *texts,
        data_phase=phase,
    )
