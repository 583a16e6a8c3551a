"""The names of the phases. `afteraction.rules.machine` joins them up."""

from typing import Literal

Phase = Literal[
    "TankTerror",
    "ChargeIntoContact",
    "DefensiveFire",
    "RollToHit",
    "Allocate",
    "Saves",
    "MarkDestroyed",
    "CheckWin",
    "Motivation",
    "Counterattack",
    "BreakOff",
    "Consolidate",
    "Morale",
    "Ended",
]
StartPhase = Literal["ChargeIntoContact", "DefensiveFire", "RollToHit", "Allocate", "CheckWin", "Motivation"]
