"""A log as a scenario with a record: the current line of play, its notes, and a list of what is left out."""

from collections.abc import Iterator
from itertools import chain
from textwrap import shorten

from msgspec.structs import replace

from afteraction.game.history import History
from afteraction.log.entry import Batch
from afteraction.model import commands as c
from afteraction.model import events as e
from afteraction.model import limits
from afteraction.model.language import say
from afteraction.model.scenario import Scenario
from afteraction.model.units import Units
from afteraction.scenario.notation import notation

_LONGEST_QUOTE = 200


def as_record(history: History) -> Scenario:
    """With every route, face and allocation spelt out, so that it plays to the same state."""
    units = history.scenario.units
    commands = chain.from_iterable(batch.commands for batch in history.line)
    lines = [_move(command, units) for command in commands]
    lines += [notation(note, units) for note in _notes(history)]
    lines += _left_out(history)
    return replace(history.scenario, record="".join(f"{line}\n" for line in lines))


def _move(command: c.Command, units: Units) -> str:
    """The notation cannot say that nobody gave an answer, or that the engine drew a roll, so a comment does."""
    if isinstance(command, c.LetStand):
        command = c.Ruling(command.command, "a breach that was left standing at the table", "record")
    line = notation(command, units)
    if isinstance(command, c.Assumed):
        return f"{line}  # assumed"
    if isinstance(command, c.Roll) and command.drawn:
        return f"{line}  # drawn"
    return line


def _notes(history: History) -> Iterator[c.Note]:
    """They follow the moves, each about the seq that its event has when the record is played."""
    new_seqs = _new_seqs(history)
    last = new_seqs[history.tree.here.seq]
    for batch in history.batches:
        note = batch.entries[-1].event
        if not isinstance(note, e.Noted):
            continue
        if note.about in new_seqs:
            written = [c.Note(note.text, new_seqs[note.about])]
        else:
            parting = history.tree.here.meets(history.node_after(note.about))
            written = [c.Note(text, new_seqs[parting.seq]) for text in _with_its_subject(history, note)]
        yield from written
        last += len(written)
        new_seqs[batch.seq] = last


def _new_seqs(history: History) -> dict[int, int]:
    """By the seqs of the current line of play."""
    new_seqs = {}
    following = 0
    for entry in chain.from_iterable(batch.entries for batch in history.line):
        new_seqs[entry.seq] = following
        # In a record the answer is given, so this event is gone, and the answer's own takes its place.
        if not isinstance(entry.event, e.AnswerAssumed):
            following += 1
    return new_seqs


def _with_its_subject(history: History, note: e.Noted) -> list[str]:
    """A note about something that the record leaves out must not seem to be about the event that it is put on."""
    batch = history.batch_at(note.about)
    move = _quoted(batch, history.scenario.units)
    if history.is_play(batch):
        subject = say("(About `{move}`, which was undone.)", move=move)
    else:
        subject = say("(About `{move}`, which is not in this record.)", move=move)
    text = f"{subject} {note.text}"
    return [text] if len(text) <= limits.TEXT else [subject, note.text]


def _left_out(history: History) -> list[str]:
    """Comments for undone moves, undos with their rulings, proposals, phrases and the reveal."""
    on_the_line = {batch.seq for batch in history.line}
    comments = []
    for batch in history.batches:
        if batch.seq not in on_the_line and not isinstance(batch.entries[-1].event, e.Noted):
            comments.append(f"#   {batch.seq}: {_quoted(batch, history.scenario.units)}")
    if not comments:
        return []
    return [f"# {say('Also in the log, by seq, but undone or no part of play:')}", *comments]


def _quoted(batch: Batch, units: Units) -> str:
    moves = "; ".join(notation(command, units) for command in batch.commands)
    return shorten(moves, _LONGEST_QUOTE, placeholder=" …")
