"""A log as a scenario with a record."""

from msgspec.structs import replace

from afteraction.game.history import History
from afteraction.model import commands as c
from afteraction.model.events import Noted
from afteraction.model.scenario import Scenario
from afteraction.scenario.notation import notation


def as_record(history: History) -> Scenario:
    """The current line of play, with every route, face and allocation spelt out, so that it plays to the same state."""
    lines = []
    for command in (command for batch in history.line for command in batch.commands):
        if isinstance(command, c.LetStand):
            command = c.Ruling(command.command, "a breach that was left standing at the table", "record")
        lines.append(
            notation(command, history.scenario.units) + ("  # assumed" if isinstance(command, c.Assumed) else "")
        )
    notes = [event for batch in history.batches for event in batch.events if isinstance(event, Noted)]
    lines += [notation(c.Note(note.text), history.scenario.units) for note in notes]
    return replace(history.scenario, record="".join(f"{line}\n" for line in lines))
