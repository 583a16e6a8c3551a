"""Advice on the open decision: its answers as moves to play, best first, and why the best is best."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Unpack

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from afteraction.analysis import advice as analysis
from afteraction.analysis.outlook import Outlook
from afteraction.analysis.playout import Cause
from afteraction.analysis.simulate import SEED, Job, Play, Progress
from afteraction.api.odds import OddsQuery, seq_asked
from afteraction.api.runs import Means, job_of
from afteraction.game.history import History
from afteraction.model.commands import Answer, Player
from afteraction.model.state import State
from afteraction.scenario.notation import notation
from afteraction.scenario.warnings import scenario_warnings
from afteraction.text.advice import advice_section, why_best
from afteraction.text.odds import Section


class AdvisedMove(Struct):
    """`move` is notation, with a line for each of `commands`. `same` holds other moves that come to the same.

    `value` is for the side that is advised; `win` and `losses` are by side. One that is `level` cannot be told apart
    from the best, and `default` is set if default play's answer is this one or among `same`.
    """

    move: str
    commands: list[Answer]
    value: float
    win: dict[str, float]
    win_interval: dict[str, tuple[float, float]]
    losses: dict[str, float]
    no_winner: float
    no_winner_by: dict[Cause, float]
    level: bool
    default: bool
    same: list[str]


class Advice(Struct):
    """For `side`, with the best of `moves` first. Each was played out `runs` times on the same dice, by `play`."""

    side: str
    moves: list[AdvisedMove]
    why: str
    runs: int
    play: dict[str, Player]


class AdviceReport(Advice, kw_only=True):
    """`section` is the same as a table, with a row for each of `moves`, which `--json` leaves out."""

    seq: int
    seed: str
    warnings: list[str]
    section: Section | UnsetType = UNSET


def advise(
    state: State,
    *,
    runs: int | None = None,
    within: float | None = None,
    seconds: float | None = None,
    play: Play = "good",
    seed: str | int = SEED,
    executor: Executor | None = None,
    progress: Progress | None = None,
    settling: Callable[[list[Outlook]], object] | None = None,
) -> Advice:
    """With dice that have nothing to do with the game's own. `state` is one at the end of a batch."""
    job = Job(
        runs=runs,
        within=within,
        seconds=seconds,
        play=play,
        seed=seed,
        executor=executor,
        progress=progress,
        settling=settling,
    )
    return _advice(analysis.advise(state, job), state)


def advice_report(history: History, query: OddsQuery, **means: Unpack[Means]) -> AdviceReport:
    seq = seq_asked(history, query)
    state = history.node_ending_at(seq).state
    found = analysis.advise(state, job_of(query, query.seed, **means))
    return AdviceReport(
        **asdict(_advice(found, state)),
        seq=seq,
        seed=query.seed,
        warnings=scenario_warnings(history.scenario),
        section=advice_section(found, state),
    )


def _advice(found: analysis.Advice, state: State) -> Advice:
    best = found.choices[0].outlook
    moves = [_move(choice, found.side, state) for choice in found.choices]
    return Advice(found.side, moves, why_best(found, state), best.runs, best.play)


def _move(choice: analysis.Choice, side: str, state: State) -> AdvisedMove:
    def lines(plan: analysis.Plan) -> str:
        return "\n".join(notation(command, state.scenario.units) for command in plan)

    outlook = choice.outlook
    return AdvisedMove(
        move=lines(choice.moves),
        commands=list(choice.moves),
        value=outlook.value[side],
        win=outlook.win,
        win_interval=outlook.win_interval,
        losses=outlook.losses,
        no_winner=outlook.no_winner,
        no_winner_by=outlook.no_winner_by,
        level=choice.level,
        default=choice.default,
        same=[lines(plan) for plan in choice.same],
    )
