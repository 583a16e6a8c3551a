"""What should I do? The answers to the open decision, played out on the same dice and ranked."""

from collections.abc import Iterator
from dataclasses import replace as with_changes

from msgspec import Struct
from msgspec.structs import replace

from afteraction.analysis.outlook import Outlook, Sums, tenths_of_value, weighed
from afteraction.analysis.playout import WHOLE, Run
from afteraction.analysis.simulate import Job, simulate
from afteraction.engine.decide import judge
from afteraction.engine.driver import Engine
from afteraction.engine.pending import pending
from afteraction.game.engines import engine_for
from afteraction.model.commands import Answer, Done, Player, Roll
from afteraction.model.errors import InputError
from afteraction.model.language import say
from afteraction.model.state import State
from afteraction.players.good.value import TEAMS_TO_A_WIN, sign

TEAM_BY_TEAM = ("charge", "take", "withdraw")

RUNS_IN_ALL = 600
"""Shared among the choices, unless a job says how many each gets."""
_TEAM_RUNS = 2_400
"""A run takes longer with more teams, so a large table gets this many runs divided by its teams."""
_LEAST_RUNS = 5
_MOST_RUNS = 300

Plan = tuple[Answer, ...]
"""The moves that answer a decision: one, or one for each team and then the one that closes it."""


class Choice(Struct):
    """`same` are other answers that come to the same. One that is `level` cannot be told apart from the best.

    `behind` is how much less value it has than the best, give or take `margin`.
    """

    moves: Plan
    outlook: Outlook
    same: list[Plan]
    default: bool
    level: bool
    behind: float
    margin: float


class Advice(Struct):
    """For `side`, with the best choice first."""

    side: str
    choices: list[Choice]


def advise(state: State, job: Job) -> Advice:
    """`state` is one at the end of a batch."""
    if not state.decision:
        raise InputError(say("The assault has ended, so there is nothing to decide."))
    engine = engine_for(state.scenario)
    usual, after_usual = _plan_of(engine, state, "default")
    # Good play's comes first, so that it stands for those that are the same.
    outcomes = dict([_plan_of(engine, state, "good"), (usual, after_usual), *_listed_plans(engine, state)])
    by_outcome: dict[State, list[Plan]] = {}
    for plan, after in outcomes.items():
        by_outcome.setdefault(_as_it_matters(after), []).append(plan)
    plans = list(by_outcome.values())
    if not (job.runs or job.within):
        in_all = min(RUNS_IN_ALL, _TEAM_RUNS // len(state.teams))
        job = with_changes(job, runs=min(_MOST_RUNS, max(_LEAST_RUNS, in_all // len(plans))))

    chooser = sign(state, state.decision.side)
    values: list[list[int]] = [[] for _ in plans]

    def keep_values(share: list[list[Run]]) -> None:
        for kept, runs in zip(values, share, strict=True):
            kept += [chooser * weighed(run, lambda end: tenths_of_value(end, state.scenario.sides)) for run in runs]

    outlooks = simulate([outcomes[same[0]] for same in plans], job, keep_values)
    return Advice(state.decision.side, _ranked(plans, outlooks, values, usual))


def _listed_plans(engine: Engine, state: State) -> Iterator[tuple[Plan, State]]:
    waiting = pending(engine, state)
    assert waiting
    for choice in waiting.choices:
        if waiting.kind not in TEAM_BY_TEAM or choice == Done():
            yield (choice,), after_the_plan(engine, state, (choice,))


def _plan_of(engine: Engine, state: State, player: Player) -> tuple[Plan, State]:
    """It stops where a vehicle must roll."""
    decision = state.decision
    assert decision
    if decision.dice:
        return (Roll(),), state
    plan: list[Answer] = []
    while not plan or (decision.kind in TEAM_BY_TEAM and state.decision == decision and plan[-1] != Done()):
        plan.append(engine.answer(state, player))
        state = judge(engine, state, plan[-1]).state
    return tuple(plan), state


def after_the_plan(engine: Engine, state: State, plan: Plan) -> State:
    """A roll that is left to the engine is left to each run."""
    for move in plan:
        state = state if move == Roll() else judge(engine, state, move).state
    return state


def _as_it_matters(state: State) -> State:
    return replace(state, scenario=None, moved=tuple(sorted(state.moved)), routes=tuple(sorted(state.routes)))


def _ranked(plans: list[list[Plan]], outlooks: list[Outlook], values: list[list[int]], usual: Plan) -> list[Choice]:
    """Choices with the same figures, and the same value in every run, are merged: a mirror image is no new choice."""
    alike: dict[int, list[Plan]] = {}
    for number, outlook in enumerate(outlooks):
        twins = (other for other in alike if values[other] == values[number] and outlooks[other] == outlook)
        first = next(twins, number) if outlook.runs >= _LEAST_RUNS else number
        alike.setdefault(first, []).extend(plans[number])
    best_first = sorted(alike, key=lambda number: sum(values[number]), reverse=True)
    choices = []
    for number in best_first:
        behind = Sums(TEAMS_TO_A_WIN * WHOLE)
        for best, own in zip(values[best_first[0]], values[number], strict=True):
            behind.add(best - own)
        margin = 0 if number == best_first[0] else behind.cautious_margin
        moves, *same = alike[number]
        choices.append(
            Choice(
                moves=moves,
                outlook=outlooks[number],
                same=same,
                default=usual in (moves, *same),
                level=behind.mean <= margin,
                behind=behind.mean,
                margin=margin,
            )
        )
    return choices
