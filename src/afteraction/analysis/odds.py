"""Should I? The odds from any point of an assault, and those of each choice at it."""

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import replace

from msgspec import Struct

from afteraction.analysis.advice import TEAM_BY_TEAM, advise
from afteraction.analysis.exact import RoundOdds, round_odds
from afteraction.analysis.outlook import Outlook
from afteraction.analysis.simulate import SEED, Job, Play, Progress, simulate
from afteraction.engine.pending import pending
from afteraction.game.engines import engine_for
from afteraction.model.commands import Answer
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.state import State


class ChoiceOdds(Struct):
    """`default` marks default play's choice. One that is `level` cannot be told apart from the first."""

    command: Answer
    default: bool
    outlook: Outlook
    level: bool = False


class Odds(Struct):
    """`round` is None once the assault has ended. `choices`, best first, is empty unless there are some to compare."""

    outlook: Outlook
    round: RoundOdds | None
    choices: list[ChoiceOdds]


def odds(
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
) -> Odds:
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
    return odds_by(state, job)


def odds_by(state: State, job: Job) -> Odds:
    waiting = pending(engine_for(state.scenario), state)
    if not waiting and state.phase != "Ended":
        raise InputError(say("odds are worked out from the end of a batch, where a decision is open"))
    is_a_choice = waiting and waiting.kind not in TEAM_BY_TEAM and len(waiting.choices) > 1
    if is_a_choice and job.seconds:
        job = replace(job, seconds=job.seconds / 2)
    (whole,) = simulate([state], job)
    choices = []
    if waiting and is_a_choice:
        # The comparison is by differences on the same dice, which needs far fewer runs than a chance does.
        each = min(whole.runs, max(100, 2 * whole.runs // len(waiting.choices)))
        for one in advise(state, replace(job, runs=each, within=None, settling=None)).choices:
            choices.append(ChoiceOdds(one.moves[0], one.default, one.outlook, one.level))
    return Odds(whole, round_odds(state) if waiting else None, choices)
