"""The odds from a point of an assault: exact for the round in hand, and played out for the whole of it."""

from fractions import Fraction
from typing import Unpack

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from afteraction.analysis import odds as analysis
from afteraction.analysis.chances import Spread
from afteraction.analysis.exact import RoundOdds
from afteraction.analysis.outlook import Outlook
from afteraction.analysis.playout import Cause
from afteraction.analysis.simulate import MOST_RUNS, SEED, USUAL_WITHIN, widest_margin
from afteraction.api.runs import Means, RunsQuery, job_of
from afteraction.api.starting import Creation, GivenScenario, start
from afteraction.game.history import History
from afteraction.model.commands import Answer, Player
from afteraction.model.language import say
from afteraction.model.limits import Seq, Text
from afteraction.model.units import Units
from afteraction.scenario.notation import notation
from afteraction.scenario.warnings import scenario_warnings
from afteraction.text.odds import Section, odds_sections

_LONGEST_FRACTION = 10**1_000  # Python refuses to write out a number of thousands of digits


class OddsQuery(RunsQuery, kw_only=True):
    """`seq` ends a batch, or is 0 for the start; by default, it is where play stands."""

    seq: Seq | None = None
    seed: Text = SEED


class ScenarioOddsQuery(RunsQuery, kw_only=True):
    """`scenario` is the text of a scenario file, or its structure. Its record is played first."""

    scenario: GivenScenario
    seed: Text = SEED


class Exact(Struct):
    """`exact` is the same as a fraction, unless that is too long to write."""

    value: float
    exact: str | None


class RoundReport(Struct):
    """For `side`, up to the Motivation test. A figure is null where there are too many throws to count.

    `hits` and `losses` hold the chance of each count, from 0 up.
    """

    round: int
    side: str
    hits: list[Exact] | None
    losses: list[Exact] | None
    win_now: Exact | None
    test: Exact | None
    motivation: dict[str, Exact]


class Estimate(Struct, kw_only=True):
    """How `runs` assaults ended, by side. Losses count from the scenario's start. Intervals are at 95%."""

    runs: int
    win: dict[str, float]
    win_interval: dict[str, tuple[float, float]]
    no_winner: float
    losses: dict[str, float]
    losses_interval: dict[str, tuple[float, float]]
    rounds: float
    rounds_interval: tuple[float, float]
    no_winner_by: dict[Cause, float]
    value: dict[str, float]
    play: dict[str, Player]


class ChoiceReport(Estimate):
    """One that is `level` cannot be told apart from the first, which is the best."""

    move: str
    command: Answer
    default: bool
    level: bool


class _EstimateAt(Estimate):
    seq: int
    seed: str


class OddsReport(_EstimateAt, kw_only=True):
    """`round` is null once the assault has ended. `cut_short` is set if the time limit stopped the runs.

    `sections` is the same as a table, which `--json` leaves out.
    """

    round: RoundReport | None
    choices: list[ChoiceReport]
    warnings: list[str]
    cut_short: bool
    sections: list[Section] | UnsetType = UNSET


def seq_asked(history: History, query: OddsQuery) -> int:
    return history.seq if query.seq is None else query.seq or history.batches[0].seq


def odds(history: History, query: OddsQuery, **means: Unpack[Means]) -> OddsReport:
    seq = seq_asked(history, query)
    state = history.node_ending_at(seq).state
    found = analysis.odds_by(state, job_of(query, query.seed, **means))
    whole, *rest = odds_sections(found, state)
    cut_short = _is_cut_short(found.outlook, query)
    if cut_short:
        warning = say("The time limit was reached, so the ranges are wider than was asked for.")
        whole = whole._replace(note=f"{whole.note} {warning}")
    return OddsReport(
        seq=seq,
        seed=query.seed,
        **asdict(found.outlook),
        round=_round(found.round) if found.round else None,
        choices=[_choice(choice, history.scenario.units) for choice in found.choices],
        warnings=scenario_warnings(history.scenario),
        cut_short=cut_short,
        sections=[whole, *rest],
    )


def odds_of_a_scenario(query: ScenarioOddsQuery, **means: Unpack[Means]) -> OddsReport:
    game = start(Creation(query.scenario, seed=query.seed))
    from_there = OddsQuery(
        seed=query.seed, runs=query.runs, within=query.within, seconds=query.seconds, play=query.play
    )
    return odds(game.history, from_there, **means)


def _is_cut_short(outlook: Outlook, query: OddsQuery) -> bool:
    if outlook.runs >= (query.runs or MOST_RUNS):
        return False
    if query.runs and not query.within:
        return True
    return widest_margin([outlook]) > (query.within or USUAL_WITHIN) / 100


def exact(number: Fraction) -> Exact:
    return Exact(float(number), str(number) if number.denominator < _LONGEST_FRACTION else None)


def _spread(spread: Spread | None) -> list[Exact] | None:
    return None if spread is None else [exact(chance) for chance in spread]


def _round(found: RoundOdds) -> RoundReport:
    return RoundReport(
        round=found.round,
        side=found.side,
        hits=_spread(found.hits),
        losses=_spread(found.losses),
        win_now=None if found.win_now is None else exact(found.win_now),
        test=None if found.test is None else exact(found.test),
        motivation={platoon: exact(chance) for platoon, chance in found.motivation.items()},
    )


def _choice(choice: analysis.ChoiceOdds, units: Units) -> ChoiceReport:
    move = notation(choice.command, units)
    return ChoiceReport(
        move=move, command=choice.command, default=choice.default, level=choice.level, **asdict(choice.outlook)
    )
