"""A log as frames that a page can show without knowing any rule."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from afteraction.auditing.close_calls import CloseCall, close_at
from afteraction.drawing.diagram import diagram
from afteraction.drawing.scene import GRID_SQUARE, Box, Routes, frame_of, routes_after, scene, zones_of
from afteraction.drawing.shapes import LAYERS, Pieces, Shape
from afteraction.game.history import History, Moment
from afteraction.model import events as e
from afteraction.model.commands import Face
from afteraction.model.decision import Purpose
from afteraction.model.errors import LogDamaged
from afteraction.model.language import printable, say
from afteraction.model.names import Names
from afteraction.model.scenario import Scenario
from afteraction.model.state import State
from afteraction.model.units import show
from afteraction.text.narrate import narrate
from afteraction.text.phrases import PHASES, losses, result_word, standing, standing_in, task, title_of
from afteraction.text.verdict import close_call_words

_KEY_LETTERS = 64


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
    """`changes` turn the pieces of the frame before into this one's; null removes one. The first frame is whole.

    `specials` are the special rules that set the scores of its dice.
    """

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
    specials: list[str] = []


class Line(Struct):
    """A branch, by the seqs that end its batches."""

    tip: int
    fork: int
    current: bool
    standing: str
    batches: list[int]


class Storyboard(Struct):
    """`current` lists the batches of the current line of play. `rules` cites and words each rule that is named.

    `house_rules` are the scenario's own among them.
    """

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
    house_rules: list[str]


def legend(state: State) -> dict[str, str]:
    """By the style of what each explains."""
    scenario = state.scenario
    zones = zones_of(scenario)
    square = show(GRID_SQUARE[scenario.units], scenario.units)
    key = {f"side{number}": _side_and_platoons(scenario, side) for number, side in enumerate(scenario.sides[:2])}
    key |= {f"zone{zone}": say("within {distance}", distance=show(far, scenario.units)) for zone, far in zones.items()}
    if any(team.concealed for team in scenario.teams):
        key["cover"] = say("Concealed")
    if scenario.has_passengers:
        key["passenger"] = say("▲ passenger")
    if any(team.slits for team in scenario.teams):
        key["slit"] = say("slit")
    key["grid"] = say("one square is {distance}", distance=square)
    if scenario.laid_out:
        key["assumed"] = say("positions are assumed")
    return key


def _side_and_platoons(scenario: Scenario, side: str) -> str:
    names = [
        scenario.names.platoon(platoon.id) for platoon in scenario.platoons if platoon.side == side and platoon.name
    ]
    words = printable(f"{side}: {', '.join(names)}" if names else side)
    return words if len(words) <= _KEY_LETTERS else f"{words[: _KEY_LETTERS - 1]}…"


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
    scenario = history.scenario
    frames = list(_frames(history, after))
    rules = history.engine.rules
    house_rules = [rule.id for rule in rules.values() if rule.basis == "house"]
    named = {frame.rule for frame in frames if frame.rule}.union(house_rules)
    for frame in frames:
        named.update(frame.specials, [mark.rule for mark in frame.marks])
    branches = []
    for branch in history.branches():
        batches = [node.seq for node in history.node_ending_at(branch.tip).back()]
        branches.append(Line(branch.tip, branch.fork, branch.current, standing(branch.state), batches))
    return Storyboard(
        title_of(scenario),
        {printable(key): printable(value) for key, value in scenario.meta.items()},
        history.seq,
        history.head,
        scenario.sides,
        legend(history.state),
        LAYERS,
        diagram(history.engine.rule_set.graph),
        standing_in(history),
        losses(history.state),
        [batch.seq for batch in history.line],
        branches,
        frames,
        {name: (rules[name].citation(), rules[name].wording()) for name in sorted(named & rules.keys())},
        house_rules,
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
    event = moment.event
    state = moment.state
    calls = list(close_at(history.engine, moment))
    lines = narrate(moment) or _lines_for_the_picture(moment, calls)
    if not lines:
        return None, {}
    batch = history.batch_at(moment.seq)
    phase = state.phase
    if isinstance(event, e.RoundBegan) and not moment.end:
        # A round begins just before its first phase is entered.
        phase = history.state_at(moment.seq + 1).phase
    heading = say("The table")
    if state.round:
        heading = say("Round {round} · {phase}", round=state.round, phase=say(PHASES[phase]))
    frame = Frame(
        seq=moment.seq,
        batch=batch.seq,
        round=state.round,
        phase=phase,
        heading=heading,
        lines=lines,
        box=frame_of(state),
        changes={},
        rule=getattr(event, "rule", None),
        marks=_marks(history, event, calls),
        aside=not history.is_play(batch),
    )
    if isinstance(event, e.DiceRolled):
        frame.dice = [_die_shown(thrown, event.purpose, state.names) for thrown in event.dice]
        frame.specials = list(dict.fromkeys(thrown.die.rule for thrown in event.dice if thrown.die.rule))
    return frame, scene(state, event, routes, ranges_of(calls))


def _lines_for_the_picture(moment: Moment, calls: list[CloseCall]) -> list[str]:
    """An event that the account passes over still gets a frame if it has measurements to show."""
    if isinstance(moment.event, e.RangesMeasured):
        limit = show(moment.event.limit, moment.state.scenario.units)
        return [say("Every team that may roll is within {limit} of a Defending team.", limit=limit)]
    if calls and moment.state.decision:
        return [printable(task(moment.state.decision, moment.state.names))]
    return []


def _marks(history: History, event: e.Event, calls: list[CloseCall]) -> list[Mark]:
    kind: Literal["breach", "ruling"] = "ruling" if isinstance(event, e.RulingMade) else "breach"
    findings = getattr(event, "findings", ())
    marks = [Mark(kind, found.rule, printable(history.engine.message(found))) for found in findings]
    if kind == "ruling" and not marks:
        marks.append(Mark("ruling", "", ""))
    marks += [Mark("close", call.rule, close_call_words(call, history.scenario)) for call in calls]
    return marks


def ranges_of(calls: list[CloseCall]) -> list[tuple[e.Range, int]]:
    """The close calls that a straight tape can show, each with its limit."""
    return [(e.Range(call.team, call.other, call.distance), call.limit) for call in calls if call.stake != "launch"]


def _die_shown(thrown: e.Thrown, purpose: Purpose, names: Names) -> DieShown:
    needs = thrown.die.needs
    return DieShown(
        face=thrown.face,
        name=printable(names.roller(thrown.die)),
        needs=f"{max(1, needs)}+" if needs <= 6 else "–",
        result=result_word(thrown, purpose),
        good=thrown.result in ("pass", "saved"),
    )
