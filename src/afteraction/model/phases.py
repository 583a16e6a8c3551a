"""The names that a log may give to a phase. Each rule set's graph joins up those that it has."""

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
