"""Flames of War (3rd edition) assaults as a state machine, with a log to replay, undo and audit.

The names here, with the modules `commands` and `events`, are the public surface. docs/library.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from afteraction import commands, events
    from afteraction.analysis.exact import RoundOdds
    from afteraction.analysis.impact import Impact, impact
    from afteraction.analysis.luck import Luck, luck
    from afteraction.analysis.odds import ChoiceOdds, Odds, odds
    from afteraction.analysis.simulate import Outlook
    from afteraction.auditing.close_calls import CloseCall
    from afteraction.auditing.incidents import Incident
    from afteraction.auditing.verdict import DiceCount, Fault, Verdict, audit, audit_record
    from afteraction.engine.pending import Pending
    from afteraction.engine.refusal import Breach, Refused
    from afteraction.engine.rule import Basis
    from afteraction.game.dice import Sealed, Seeded
    from afteraction.game.engines import decide
    from afteraction.game.fork import fork
    from afteraction.game.game import Game
    from afteraction.game.history import History, Moment, replay
    from afteraction.game.tree import Branch
    from afteraction.game.watch import watch
    from afteraction.geometry.base import Base
    from afteraction.log.entry import Batch
    from afteraction.model.decision import Due
    from afteraction.model.errors import AfteractionError, InputError, LogDamaged, Stale, StoreError
    from afteraction.model.evolve import evolve
    from afteraction.model.language import Language, speaking
    from afteraction.model.options import Options
    from afteraction.model.phases import Phase
    from afteraction.model.scenario import Scenario, Start
    from afteraction.model.state import Hit, State
    from afteraction.model.teams import Armour, Platoon, Team, Weapon
    from afteraction.model.terrain import Terrain
    from afteraction.model.units import Units
    from afteraction.scenario.load import load_scenario, parse_scenario
    from afteraction.scenario.notation import notation
    from afteraction.text.log_records import log_event
    from afteraction.text.narrate import narrate

# Imported on first use, so that a program waits only for the parts that it needs.
_HOMES = {
    "analysis.exact": "RoundOdds",
    "analysis.impact": "Impact impact",
    "analysis.luck": "Luck luck",
    "analysis.odds": "ChoiceOdds Odds odds",
    "analysis.simulate": "Outlook",
    "auditing.close_calls": "CloseCall",
    "auditing.incidents": "Incident",
    "auditing.verdict": "DiceCount Fault Verdict audit audit_record",
    "engine.pending": "Pending",
    "engine.refusal": "Breach Refused",
    "engine.rule": "Basis",
    "game.dice": "Sealed Seeded",
    "game.engines": "decide",
    "game.fork": "fork",
    "game.game": "Game",
    "game.history": "History Moment replay",
    "game.tree": "Branch",
    "game.watch": "watch",
    "geometry.base": "Base",
    "log.entry": "Batch",
    "model.decision": "Due",
    "model.errors": "AfteractionError InputError LogDamaged Stale StoreError",
    "model.evolve": "evolve",
    "model.language": "Language speaking",
    "model.options": "Options",
    "model.phases": "Phase",
    "model.scenario": "Scenario Start",
    "model.state": "Hit State",
    "model.teams": "Armour Platoon Team Weapon",
    "model.terrain": "Terrain",
    "model.units": "Units",
    "scenario.load": "load_scenario parse_scenario",
    "scenario.notation": "notation",
    "text.log_records": "log_event",
    "text.narrate": "narrate",
}

__all__ = [
    "AfteractionError",
    "Armour",
    "Base",
    "Basis",
    "Batch",
    "Branch",
    "Breach",
    "ChoiceOdds",
    "CloseCall",
    "DiceCount",
    "Due",
    "Fault",
    "Game",
    "History",
    "Hit",
    "Impact",
    "Incident",
    "InputError",
    "Language",
    "LogDamaged",
    "Luck",
    "Moment",
    "Odds",
    "Options",
    "Outlook",
    "Pending",
    "Phase",
    "Platoon",
    "Refused",
    "RoundOdds",
    "Scenario",
    "Sealed",
    "Seeded",
    "Stale",
    "Start",
    "State",
    "StoreError",
    "Team",
    "Terrain",
    "Units",
    "Verdict",
    "Weapon",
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
        return import_module(f"afteraction.{name}")
    for home, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"afteraction.{home}"), name)
    raise AttributeError(f"module 'afteraction' has no attribute {name!r}")


if not TYPE_CHECKING:
    __getattr__ = _load


def __dir__() -> list[str]:
    return __all__
