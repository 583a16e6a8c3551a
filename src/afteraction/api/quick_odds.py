"""The odds of an assault that is described in a line of text for each side, with no scenario."""

from typing import Unpack

from msgspec.structs import asdict

from afteraction.analysis.simulate import SEED
from afteraction.api.odds import OddsQuery, OddsReport, odds
from afteraction.api.runs import Means, RunsQuery
from afteraction.game.game import Game
from afteraction.model.limits import Name, Text
from afteraction.rules.registry import USUAL
from afteraction.scenario.two_forces import encounter
from afteraction.text.forces import encounter_lines, with_sides_translated


class QuickOddsQuery(RunsQuery, kw_only=True):
    """Each side is text such as `7 Confident Veteran Rifle/MG, 2 Bazooka`. A `gap` with no unit is in inches."""

    attacker: Text
    defender: Text
    gap: Name | float | None = None
    rules: Name = USUAL
    seed: Text = SEED


class QuickOddsReport(OddsReport, kw_only=True):
    """The sides are called `attacker` and `defender`. `understood` says in words how the request was read."""

    understood: list[str]


def quick_odds(query: QuickOddsQuery, **means: Unpack[Means]) -> QuickOddsReport:
    """For two platoons that face each other in ranks, `gap` apart."""
    met = encounter(query.attacker, query.defender, query.gap, query.rules)
    asked = OddsQuery(seed=query.seed, runs=query.runs, within=query.within, seconds=query.seconds, play=query.play)
    found = odds(Game.start(met.scenario).history, asked, **means)
    report = QuickOddsReport(**asdict(found), understood=encounter_lines(met))
    report.sections = [with_sides_translated(section) for section in found.sections or []]
    return report
