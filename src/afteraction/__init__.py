"""Flames of War (3rd and 4th editions) assaults as a state machine, with a log to replay, undo and audit.

The names here, with the modules `commands` and `events`, are the public surface. docs/library.md describes them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from afteraction import commands, events
    from afteraction.analysis.ask import Reply
    from afteraction.analysis.exact import RoundOdds
    from afteraction.analysis.impact import Impact, impact
    from afteraction.analysis.luck import Luck, luck
    from afteraction.analysis.odds import ChoiceOdds, Odds, odds
    from afteraction.analysis.outlook import Outlook
    from afteraction.api.advice import Advice, AdvisedMove, advise
    from afteraction.api.keyword_questions import ask
    from afteraction.api.notebook import Game, fork
    from afteraction.api.picture import offline_replay
    from afteraction.auditing.close_calls import CloseCall
    from afteraction.auditing.incidents import Incident
    from afteraction.auditing.verdict import DiceCount, Fault, Verdict, audit, audit_record
    from afteraction.drawing.svg import picture
    from afteraction.engine.pending import Pending
    from afteraction.engine.refusal import Breach, Refused
    from afteraction.engine.rule import Basis
    from afteraction.game.dice import Sealed, Seeded
    from afteraction.game.engines import decide
    from afteraction.game.history import History, Moment, replay
    from afteraction.game.next_assault import as_it_stands
    from afteraction.game.transcript import as_record
    from afteraction.game.tree import Branch
    from afteraction.game.watch import watch
    from afteraction.geometry.base import Base
    from afteraction.log.entry import Batch
    from afteraction.model.decision import Due
    from afteraction.model.effects import HouseRule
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
    from afteraction.scenario.export import scenario_data, scenario_text
    from afteraction.scenario.load import load_scenario, parse_scenario
    from afteraction.scenario.moves import parse_move
    from afteraction.scenario.notation import notation
    from afteraction.scenario.two_forces import quick_scenario
    from afteraction.scenario.warnings import scenario_warnings
    from afteraction.text.log_records import log_event
    from afteraction.text.narrate import narrate
    from afteraction.text.phrases import standing

# Imported on first use, so that a program waits only for the parts that it needs.
_HOMES = {
    "analysis.ask": "Reply",
    "analysis.exact": "RoundOdds",
    "analysis.impact": "Impact impact",
    "analysis.luck": "Luck luck",
    "analysis.odds": "ChoiceOdds Odds odds",
    "analysis.outlook": "Outlook",
    "api.advice": "Advice AdvisedMove advise",
    "api.keyword_questions": "ask",
    "api.notebook": "Game fork",
    "api.picture": "offline_replay",
    "auditing.close_calls": "CloseCall",
    "auditing.incidents": "Incident",
    "auditing.verdict": "DiceCount Fault Verdict audit audit_record",
    "drawing.svg": "picture",
    "engine.pending": "Pending",
    "engine.refusal": "Breach Refused",
    "engine.rule": "Basis",
    "game.dice": "Sealed Seeded",
    "game.engines": "decide",
    "game.history": "History Moment replay",
    "game.next_assault": "as_it_stands",
    "game.transcript": "as_record",
    "game.tree": "Branch",
    "game.watch": "watch",
    "geometry.base": "Base",
    "log.entry": "Batch",
    "model.decision": "Due",
    "model.effects": "HouseRule",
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
    "scenario.export": "scenario_data scenario_text",
    "scenario.load": "load_scenario parse_scenario",
    "scenario.moves": "parse_move",
    "scenario.notation": "notation",
    "scenario.two_forces": "quick_scenario",
    "scenario.warnings": "scenario_warnings",
    "text.log_records": "log_event",
    "text.narrate": "narrate",
    "text.phrases": "standing",
}

__all__ = [
    "Advice",
    "AdvisedMove",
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
    "HouseRule",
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
    "Reply",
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
    "advise",
    "as_it_stands",
    "as_record",
    "ask",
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
    "offline_replay",
    "parse_move",
    "parse_scenario",
    "picture",
    "quick_scenario",
    "replay",
    "scenario_data",
    "scenario_text",
    "scenario_warnings",
    "speaking",
    "standing",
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
