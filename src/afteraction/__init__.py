"""Flames of War (3rd edition) assaults as a state machine, with a log to replay, undo and audit.

The names here, with the modules `commands` and `events`, are the public surface. docs/library.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from afteraction.analysis.impact import impact
    from afteraction.analysis.luck import luck
    from afteraction.analysis.odds import odds
    from afteraction.auditing.verdict import Verdict, audit, audit_record
    from afteraction.game.dice import Sealed, Seeded
    from afteraction.game.fork import fork
    from afteraction.game.game import Game
    from afteraction.game.history import History, Moment, replay
    from afteraction.game.watch import watch
    from afteraction.log.entry import Batch
    from afteraction.model import commands, events
    from afteraction.model.breach import Breach, Refused
    from afteraction.model.errors import AfteractionError, InputError, LogDamaged, Stale, StoreError
    from afteraction.model.evolve import evolve
    from afteraction.model.language import speaking
    from afteraction.model.scenario import Scenario
    from afteraction.model.state import State
    from afteraction.rules.decide import decide
    from afteraction.rules.pending import Pending
    from afteraction.scenario.load import load_scenario, parse_scenario
    from afteraction.scenario.notation import notation
    from afteraction.text.log_records import log_event
    from afteraction.text.narrate import narrate

# Imported on first use, so that a command that only reads a log does not wait for the rules.
_HOMES = {
    "analysis.impact": "impact",
    "analysis.luck": "luck",
    "analysis.odds": "odds",
    "auditing.verdict": "Verdict audit audit_record",
    "game.dice": "Sealed Seeded",
    "game.fork": "fork",
    "game.game": "Game",
    "game.history": "History Moment replay",
    "game.watch": "watch",
    "log.entry": "Batch",
    "model.breach": "Breach Refused",
    "model.errors": "AfteractionError InputError LogDamaged Stale StoreError",
    "model.evolve": "evolve",
    "model.language": "speaking",
    "model.scenario": "Scenario",
    "model.state": "State",
    "text.narrate": "narrate",
    "text.log_records": "log_event",
    "rules.decide": "decide",
    "rules.pending": "Pending",
    "scenario.load": "load_scenario parse_scenario",
    "scenario.notation": "notation",
}

__all__ = [
    "AfteractionError",
    "Batch",
    "Breach",
    "Game",
    "History",
    "InputError",
    "LogDamaged",
    "Moment",
    "Pending",
    "Refused",
    "Scenario",
    "Sealed",
    "Seeded",
    "Stale",
    "State",
    "StoreError",
    "Verdict",
    "audit",
    "audit_record",
    "commands",
    "decide",
    "events",
    "evolve",
    "fork",
    "impact",
    "load_scenario",
    "log_event",
    "luck",
    "narrate",
    "notation",
    "odds",
    "parse_scenario",
    "replay",
    "speaking",
    "watch",
]


def _load(name: str) -> Any:
    if name in ("commands", "events"):
        return import_module(f"afteraction.model.{name}")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"afteraction.{home}"), name)
    raise AttributeError(f"module 'afteraction' has no attribute {name!r}")


if not TYPE_CHECKING:
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__
