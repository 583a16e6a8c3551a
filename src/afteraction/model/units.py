"""Inches and centimetres. The rules pair one inch with 2.5 cm, so the two games differ slightly."""

from typing import Literal

from afteraction.geometry.base import GRAIN
from afteraction.model.language import say

Units = Literal["in", "cm"]

MILLIMETRE = 1_000
UNIT: dict[Units, int] = {"in": 25_400, "cm": 10_000}
RULE_INCH: dict[Units, int] = {"in": 25_400, "cm": 25_000}


def decimal(value: float, places: int) -> str:
    text = f"{value:.{places}f}".rstrip("0").rstrip(".")
    return "0" if text == "-0" else text


def exact(micrometres: int, units: Units) -> str:
    """The shortest decimal that reads back as the same micrometre."""
    forms = (decimal(micrometres / UNIT[units], places) for places in range(1, 7))
    return next(form for form in forms if round(float(form) * UNIT[units]) == micrometres)


def show(micrometres: int, units: Units) -> str:
    """A distance to two places, or more where two would pass off a near miss as a whole number."""
    value = micrometres / UNIT[units]
    whole = abs(micrometres - round(value) * UNIT[units]) <= GRAIN
    forms = [decimal(value, places) for places in (2, 3, 4)]
    number = next((form for form in forms if whole or "." in form), forms[-1])
    return f'{number}"' if units == "in" else say("{number} cm", number=number)
