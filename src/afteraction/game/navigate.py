"""Judge the commands that stand outside play: undo, redo, switch, notes, phrases and the reveal."""

from itertools import islice

from msgspec.structs import replace

from afteraction.game.history import History, Node
from afteraction.model import commands as c
from afteraction.model import events as e
from afteraction.model.breach import Fact, Finding, Refused
from afteraction.model.errors import InputError
from afteraction.rules.decide import permit


def navigate(history: History, command: c.Command, secret: str | None) -> tuple[c.Command, list[e.Event]]:
    """The command as it is logged, with every target an absolute seq, and its events."""
    plain, here = c.unwrapped(command), history._node
    findings: list[Finding] = []
    event: e.Event
    match plain:
        case c.Undo() | c.Switch():
            there = destination(history, plain)
            if here.dice > here.meets(there).seq and history.scenario.options.undo_dice != "free":
                findings.append(Finding("undo.dice", "over-dice", {"seq": here.dice}))
            undo = isinstance(plain, c.Undo)
            plain, event = (
                (c.Undo(to=there.seq), e.Undone(there.seq)) if undo else (c.Switch(there.seq), e.Switched(there.seq))
            )
        case c.Redo():
            event = e.Redone(destination(history, plain).seq)
        case c.Propose(to, side):
            there = history._end(to)
            plain, event = c.Propose(there.seq, side), e.Proposed(there.seq, side)
        case c.Note(text, seq):
            about = history.seq if seq is None else seq
            history._step(about)
            plain, event = c.Note(text, about), e.Noted(about, text)
        case c.Phrase(side, text):
            _check_sealed(history)
            if history._first_roll >= 0:
                raise _refusal(history, "dice.sealed", "phrases-closed", seq=history._first_roll)
            if any(phrase.side == side for phrase in history._phrases):
                raise _refusal(history, "dice.sealed", "second-phrase", side=side)
            event = e.PhraseAdded(side, text)
        case _:
            _check_sealed(history)
            if secret is None:
                raise InputError("the secret of these dice is not at hand")
            event = e.SeedRevealed(secret)
    permission = permit(here.state, command, findings)
    logged = replace(command, command=plain) if permission and isinstance(command, c.Ruling | c.LetStand) else plain
    return logged, [*permission, event]


def check_unrevealed(history: History, command: c.Command) -> None:
    if history._secret and not isinstance(c.unwrapped(command), c.Note):
        raise _refusal(history, "dice.sealed", "revealed")


def destination(history: History, command: c.Undo | c.Redo | c.Switch) -> Node:
    here = history._node
    if isinstance(command, c.Switch):
        return history._end(command.to)
    if isinstance(command, c.Redo):
        if not here.onward:
            raise _refusal(history, "sequence", "nothing-to-redo")
        return history._nodes[here.onward]
    if command.to is None:
        if command.steps > here.depth:
            raise _refusal(history, "sequence", "nothing-to-undo", moves=here.depth)
        return next(islice(here.back(), command.steps, None))
    if command.steps != 1:
        raise InputError("an undo takes a number of steps or a place to go back to, not both")
    there = history._end(command.to) if isinstance(command.to, int) else _start_of(here, command.to)
    if there is None or there is here or here.meets(there) is not there:
        raise _refusal(history, "sequence", "not-behind", place=command.to)
    return there


def _start_of(here: Node, phase: str) -> Node | None:
    for node in here.back():
        if any(isinstance(event, e.PhaseEntered) and event.phase == phase for event in node.batch.events):
            # A batch that ran through the phase without stopping is taken back whole.
            start = node if node.state.phase == phase else node.parent
            if start is not here:
                return start
    return None


def _check_sealed(history: History) -> None:
    if history.started.dice.mode != "sealed":
        raise _refusal(history, "dice.sealed", "not-sealed")


def _refusal(history: History, rule: str, reason: str, **facts: Fact) -> Refused:
    return Refused((Finding(rule, reason, facts).breach(history.scenario.units),), rulable=False)
