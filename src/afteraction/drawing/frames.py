"""A log as frames that a page can show without knowing any rule."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from afteraction.auditing.close_calls import close_at
from afteraction.drawing.diagram import diagram
from afteraction.drawing.scene import GRID_SQUARE, Box, Routes, frame_of, routes_after, scene, zones_of
from afteraction.drawing.shapes import LAYERS, Pieces, Shape
from afteraction.game.history import History, Moment
from afteraction.model import events as e
from afteraction.model.commands import Face
from afteraction.model.errors import LogDamaged
from afteraction.model.language import printable, say
from afteraction.model.state import State
from afteraction.model.units import show
from afteraction.text.narrate import narrate
from afteraction.text.phrases import PHASES, losses, result_word, standing, task
from afteraction.text.verdict import close_call_words


class DieShown(Struct):
    face: Face
    name: str
    needs: str
    result: str
    good: bool


class Mark(Struct):
    kind: Literal["breach", "ruling", "close"]
    rule: str
    text: str


class Frame(Struct, omit_defaults=True):
    """`changes` turn the pieces of the frame before into this one's; null removes one. The first frame is whole."""

    seq: int
    batch: int
    round: int
    phase: str
    heading: str
    lines: list[str]
    box: Box
    changes: dict[str, Shape | None]
    rule: str | None = None
    dice: list[DieShown] = []
    marks: list[Mark] = []
    aside: bool = False


class Line(Struct):
    """A branch, by the seqs that end its batches."""

    tip: int
    fork: int
    current: bool
    standing: str
    batches: list[int]


class Storyboard(Struct):
    """`current` lists the batches of the current line of play. `rules` cites and words each rule that is named."""

    title: str
    meta: dict[str, str]
    seq: int
    head: str
    sides: tuple[str, ...]
    legend: dict[str, str]
    layers: tuple[str, ...]
    diagram: Shape
    standing: str
    losses: list[str]
    current: list[int]
    branches: list[Line]
    frames: list[Frame]
    rules: dict[str, tuple[str, str]]


def legend(state: State) -> dict[str, str]:
    """By the style of what each explains."""
    scenario = state.scenario
    zones = zones_of(scenario)
    square = show(GRID_SQUARE[scenario.units], scenario.units)
    return {
        **{f"side{number}": printable(side) for number, side in enumerate(scenario.sides[:2])},
        **{f"zone{zone}": say("within {distance}", distance=show(far, scenario.units)) for zone, far in zones.items()},
        **({"cover": say("Concealed")} if any(team.concealed for team in scenario.teams) else {}),
        "grid": say("one square is {distance}", distance=square),
    }


def routes_at(history: History, seq: int) -> Routes:
    batch = history.batch_at(seq)
    after = history.node_after(seq)
    routes: Routes = {}
    for node in reversed(list(after.back())):
        for entry in node.batch.entries:
            if node.batch is not batch or entry.seq <= seq:
                routes = routes_after(routes, entry.event)
    return routes


def storyboard(history: History, after: int = -1) -> Storyboard:
    """With the frames of the events past `after`."""
    scenario, frames = history.scenario, list(_frames(history, after))
    named = {frame.rule for frame in frames if frame.rule} | {mark.rule for frame in frames for mark in frame.marks}
    rules = history.engine.rules
    branches = [
        Line(
            one.tip,
            one.fork,
            one.current,
            standing(one.state),
            [node.seq for node in history.node_ending_at(one.tip).back()],
        )
        for one in history.branches()
    ]
    return Storyboard(
        printable(scenario.title or " – ".join(scenario.sides)),
        {printable(key): printable(value) for key, value in scenario.meta.items()},
        history.seq,
        history.head,
        scenario.sides,
        legend(history.state),
        LAYERS,
        diagram(history.engine.rule_set.graph),
        standing(history.state),
        losses(history.state),
        [batch.seq for batch in history.line],
        branches,
        frames,
        {name: (rules[name].citation(), rules[name].wording()) for name in sorted(named & rules.keys())},
    )


def _frames(history: History, after: int) -> Iterator[Frame]:
    shown: Pieces = {}
    routes = routes_at(history, after) if after >= 0 else {}
    for moment in history.moments(after + 1):
        jumped = isinstance(moment.event, e.Undone | e.Redone | e.Switched)
        routes = routes_at(history, moment.seq) if jumped else routes_after(routes, moment.event)
        try:
            frame, pieces = _frame(history, moment, routes)
        except (LookupError, ValueError, ZeroDivisionError):
            raise LogDamaged(moment.seq, "its event does not fit the assault so far") from None
        if frame:
            # Most pieces are the very same objects as before, which is quicker to tell than that they are equal.
            fresh = [key for key, piece in pieces.items() if shown.get(key) is not piece]
            frame.changes = {key: pieces[key] for key in fresh if shown.get(key) != pieces[key]}
            frame.changes |= dict.fromkeys(key for key in shown if key not in pieces)
            shown = pieces
            yield frame


def _frame(history: History, moment: Moment, routes: Routes) -> tuple[Frame | None, Pieces]:
    event, state, units = moment.event, moment.state, history.scenario.units
    lines, calls = narrate(moment), list(close_at(history.engine, moment))
    if not lines and isinstance(event, e.RangesMeasured):
        lines = [say("Every team that may roll is within {limit} of a Defending team.", limit=show(event.limit, units))]
    if not lines and calls and state.decision:
        lines = [printable(task(state.decision))]
    if not lines:
        return None, {}
    kind: Literal["breach", "ruling"] = "ruling" if isinstance(event, e.RulingMade) else "breach"
    marks = [
        Mark(kind, found.rule, printable(history.engine.message(found))) for found in getattr(event, "findings", ())
    ]
    marks += [Mark("ruling", "", "")] * (kind == "ruling" and not marks)
    marks += [Mark("close", call.rule, close_call_words(call, units)) for call in calls]
    batch = history.batch_at(moment.seq)
    # A round begins just before its first phase is entered.
    phase = (
        history.state_at(moment.seq + 1).phase if isinstance(event, e.RoundBegan) and not moment.end else state.phase
    )
    heading = (
        say("Round {round} · {phase}", round=state.round, phase=say(PHASES[phase])) if state.round else say("The table")
    )
    frame = Frame(
        moment.seq, batch.seq, state.round, phase, heading, lines, frame_of(state), {}, getattr(event, "rule", None)
    )
    frame.marks, frame.aside = marks, not history.is_play(batch)
    if isinstance(event, e.DiceRolled):
        frame.dice = [
            DieShown(
                one.face,
                printable(one.die.name),
                _needs(one),
                result_word(one, event.purpose),
                one.result in ("pass", "saved"),
            )
            for one in event.dice
        ]
    return frame, scene(
        state,
        event,
        routes,
        [(e.Range(call.team, call.other, call.distance), call.limit) for call in calls if call.stake != "launch"],
    )


def _needs(thrown: e.Thrown) -> str:
    needs = thrown.die.needs
    return f"{max(1, needs)}+" if needs <= 6 else "–"
