"""Should I? The odds from any point of an assault, and those of each choice at it."""

from concurrent.futures import Executor

from msgspec import Struct

from afteraction.analysis.exact import RoundOdds, round_odds
from afteraction.analysis.simulate import Outlook, Progress, check_runs, simulate
from afteraction.engine.decide import judge
from afteraction.engine.pending import pending
from afteraction.game.engines import engine_for
from afteraction.model.commands import Answer, Roll
from afteraction.model.errors import InputError
from afteraction.model.state import State

RUNS = 2_000
SEED = "odds"

_TEAM_BY_TEAM = ("charge", "take", "withdraw")


class ChoiceOdds(Struct):
    command: Answer
    default: bool
    outlook: Outlook


class Odds(Struct):
    """`round` is None once the assault has ended. `choices` is empty unless there are some to compare."""

    outlook: Outlook
    round: RoundOdds | None
    choices: list[ChoiceOdds]


def odds(
    state: State,
    *,
    runs: int = RUNS,
    seed: str | int = SEED,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Odds:
    """By default play on both sides, with dice that have nothing to do with the game's own.

    `state` is one at the end of a batch. With no `executor`, it starts a process for each core.
    """
    check_runs(runs)
    engine = engine_for(state.scenario)
    waiting = pending(engine, state)
    if not waiting and state.phase != "Ended":
        raise InputError("odds are worked out from the end of a batch, where a decision is open")
    choices: tuple[Answer, ...] = ()
    others = []
    if waiting and waiting.kind not in _TEAM_BY_TEAM and len(waiting.choices) > 1:
        choices = waiting.choices
        others = [choice for choice in choices if choice != waiting.default]
    # Many choices share about as many runs as two would get.
    each = min(runs, max(200, 2 * runs // max(1, len(others))))
    jobs = [(state, runs), *((after(state, choice), each) for choice in others)]
    whole, *rest = simulate(jobs, str(seed), executor, progress)
    outlooks = dict(zip(others, rest, strict=True))
    compared = [
        ChoiceOdds(choice, default=choice not in outlooks, outlook=outlooks.get(choice, whole)) for choice in choices
    ]
    return Odds(whole, round_odds(state) if waiting else None, compared)


def after(state: State, command: Answer) -> State:
    """A roll that is left to the engine is left to each run."""
    return state if command == Roll() else judge(engine_for(state.scenario), state, command).state
