"""The odds of an assault that is described in a line of text for each side, with no scenario."""

from concurrent.futures import Executor
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from afteraction.analysis.odds import RUNS, SEED
from afteraction.analysis.simulate import MOST_RUNS, Progress
from afteraction.api.odds import OddsQuery, OddsReport, odds
from afteraction.game.game import Game
from afteraction.model.limits import Name, Text
from afteraction.rules.registry import USUAL
from afteraction.scenario.two_forces import encounter
from afteraction.text.forces import encounter_lines, with_sides_translated


class QuickOddsQuery(Struct, forbid_unknown_fields=True):
    """Each side is text such as `7 Confident Veteran Rifle/MG, 2 Bazooka`. A `gap` with no unit is in inches."""

    attacker: Text
    defender: Text
    gap: Name | float | None = None
    rules: Name = USUAL
    runs: Annotated[int, Meta(ge=1, le=MOST_RUNS)] = RUNS
    seed: Text = SEED


class QuickOddsReport(OddsReport, kw_only=True):
    """The sides are called `attacker` and `defender`. `understood` says in words how the request was read."""

    understood: list[str]


def quick_odds(
    attacker: str,
    defender: str,
    *,
    gap: str | float | None = None,
    rules: str = USUAL,
    runs: int = RUNS,
    seed: str = SEED,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> QuickOddsReport:
    """For two platoons that face each other in ranks, `gap` apart."""
    met = encounter(attacker, defender, gap, rules)
    found = odds(Game.start(met.scenario).history, OddsQuery(None, runs, seed), executor=executor, progress=progress)
    report = QuickOddsReport(**asdict(found), understood=encounter_lines(met))
    report.sections = [with_sides_translated(section) for section in found.sections or []]
    return report
