"""The state diagram, laid out for a page. Its arrows are the Machine's transitions."""

from collections.abc import Iterable
from math import atan2, degrees
from textwrap import wrap

from afteraction.drawing.shapes import Shape, shape
from afteraction.engine.graph import Graph
from afteraction.model.language import say
from afteraction.model.phases import Phase
from afteraction.text.phrases import PHASES

_WIDTH = 84  # of a phase's box
_HEIGHT = 32
_ACROSS = 99  # from one box's centre to the next
_DOWN = 48
_RAIL = 11  # how far outside the boxes a long arrow runs
_ENDS = ("Morale", "Ended")
_MOST_WAYS_OUT = 4  # that are drawn as arrows

Spot = tuple[float, float]


def diagram(graph: Graph) -> Shape:
    edges = dict.fromkeys((edge.source, edge.target) for edge in graph.edges if edge.source)
    centres, free = _places(graph)
    ways_out = [(centres[source], centres[target]) for source, target in edges if target in _ENDS]
    hidden = any(not _are_neighbours(start, end) and _is_hemmed_in(start, centres.values()) for start, end in ways_out)
    as_squares = hidden or len(ways_out) > _MOST_WAYS_OUT
    left = -_WIDTH / 2 - _RAIL
    top = -_HEIGHT / 2 - _RAIL
    bottom = (len(graph.layout) - 1) * _DOWN + _HEIGHT / 2 + _RAIL
    arrows = []
    exits: set[Phase] = set()
    for source, target in edges:
        ax, ay = centres[source]
        bx, by = centres[target]
        if _are_neighbours(centres[source], centres[target]):
            arrows.append(_arrow(_between(centres[source], centres[target])))
        elif target in _ENDS and as_squares:
            exits.add(source)  # an arrow for each of these would hide the rest, or be hidden
        elif ay == by:
            arrows.append(_arrow([(ax + 20, ay - _HEIGHT / 2), (ax + 20, top), (bx, top), (bx, by - _HEIGHT / 2)]))
        else:
            y = bottom if by > ay else top
            edge = by + _HEIGHT / 2 if by > ay else by - _HEIGHT / 2
            arrows.append(_arrow([(ax - _WIDTH / 2, ay), (left, ay), (left, y), (bx, y), (bx, edge)]))
    boxes = [_box(phase, *centre) for phase, centre in centres.items()]
    stops = [_stop(*centre) for phase, centre in centres.items() if phase in exits]
    if exits and free:
        stops.append(_key(*free[0]))
    view = f"{left - 3} {top - 3} {3 * _ACROSS + _WIDTH + _RAIL + 6} {bottom - top + 6}"
    return shape(
        "svg", "diagram", *arrows, *boxes, *stops, viewBox=view, role="img", aria_label=say("The phases of an assault")
    )


def _are_neighbours(a: Spot, b: Spot) -> bool:
    return abs(b[0] - a[0]) <= _ACROSS and abs(b[1] - a[1]) <= _DOWN


def _is_hemmed_in(centre: Spot, others: Iterable[Spot]) -> bool:
    """A long arrow leaves by the left, so it would pass behind another box."""
    return any(y == centre[1] and x < centre[0] for x, y in others)


def _places(graph: Graph) -> tuple[dict[Phase, tuple[int, int]], list[Spot]]:
    """The centre of each phase's box, and the places that the layout leaves free."""
    centres = {}
    free: list[Spot] = []
    for row, phases in enumerate(graph.layout):
        for column, phase in enumerate(phases):
            centre = (column * _ACROSS, row * _DOWN)
            if phase:
                centres[phase] = centre
            else:
                free.append(centre)
    return centres, free


def _between(a: Spot, b: Spot) -> list[Spot]:
    dx = (b[0] - a[0]) / _ACROSS
    dy = (b[1] - a[1]) / _DOWN
    inset = 8 if dx and dy else 0  # a slanting arrow keeps off the rounded corners
    across = dx * (_WIDTH / 2 - inset)
    down = dy * _HEIGHT / 2
    return [(a[0] + across, a[1] + down), (b[0] - across, b[1] - down)]


def _stop(x: float, y: float) -> Shape:
    title = shape("title", "", say("The assault can end here"))
    return shape("path", "", title, d=f"M{x + _WIDTH / 2 - 4},{y + _HEIGHT / 2 - 4}h6v6h-6Z")


def _key(x: float, y: float) -> Shape:
    """What the squares mean, in the place that the layout leaves free."""
    words = wrap(say("The assault can end here"), 16)
    texts = [shape("text", "", line, x=x, y=y + 3 + 9 * n, font_size=8) for n, line in enumerate(words)]
    return shape("g", "", shape("path", d=f"M{x - 3},{y - 13}h6v6h-6Z"), *texts)


def _arrow(path: list[tuple[float, float]]) -> Shape:
    (ax, ay), (bx, by) = path[-2:]
    head = shape(
        "path", d="M0,0L-5,-2.6V2.6Z", transform=f"translate({bx} {by}) rotate({degrees(atan2(by - ay, bx - ax)):.0f})"
    )
    return shape("g", "arrow", shape("polyline", points=" ".join(f"{x},{y}" for x, y in path)), head)


def _name_lines(name: str) -> list[str]:
    """One line if it is short, or else two that are as even as they can be."""
    if len(name) <= 12:
        return [name]
    words = name.split()
    splits = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words) + 1)]
    evenest = min(splits, key=lambda lines: max(map(len, lines)))
    return [line for line in evenest if line]


def _box(phase: Phase, x: int, y: int) -> Shape:
    lines = _name_lines(say(PHASES[phase]))
    narrowness = 1.6 if lines[0].isascii() else 1.36  # Cyrillic letters are wider
    size = min(11.0, narrowness * (_WIDTH - 4) / max(map(len, lines)))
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
