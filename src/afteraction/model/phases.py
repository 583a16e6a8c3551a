"""The names of the phases. `afteraction.rules.machine` joins them up."""

from typing import Literal

Phase = Literal[
    "ChargeIntoContact",
    "RollToHit",
    "Allocate",
    "Saves",
    "MarkDestroyed",
    "CheckWin",
    "Motivation",
    "Counterattack",
    "BreakOff",
    "Consolidate",
    "Ended",
]
StartPhase = Literal["ChargeIntoContact", "RollToHit", "Allocate", "CheckWin", "Motivation"]
