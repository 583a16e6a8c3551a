"""Did it matter? The odds after each breach, and after its legal alternative."""

from concurrent.futures import Executor

from msgspec import Struct

from afteraction.analysis.odds import RUNS, SEED, after
from afteraction.analysis.simulate import Outlook, Progress, simulate
from afteraction.auditing.incidents import Incident
from afteraction.auditing.verdict import Verdict
from afteraction.game.history import History
from afteraction.model import commands as c
from afteraction.model.state import State


class Impact(Struct):
    """`played` is None for a move with no clear effect. For an undo, the legal alternative is to play on.

    `fresh_dice` is set if the legal roll could not keep the dice that were thrown, so that luck is in the comparison.
    """

    incident: Incident
    played: Outlook | None
    legal: Outlook
    fresh_dice: bool


def impact(
    verdict: Verdict,
    *,
    runs: int = RUNS,
    seed: str | int = SEED,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> list[Impact]:
    """For each move that broke a rule, whether or not a ruling allowed it. Both lines go on by default play."""
    history, broken = verdict.history, [incident for incident in verdict.incidents if incident.breaches]
    if not (history and broken):
        return []
    pairs = [_states(history, incident) for incident in broken]
    outlooks = iter(
        simulate([(state, runs) for pair in pairs for state in pair if state], str(seed), executor, progress)
    )
    return [
        Impact(incident, next(outlooks) if played else None, next(outlooks), bool(played) and _fresh_dice(incident))
        for incident, (played, _) in zip(broken, pairs, strict=True)
    ]


def _fresh_dice(incident: Incident) -> bool:
    return isinstance(c.unwrapped(incident.command), c.Roll) and incident.breaches[0].alternative == c.Roll()


def _states(history: History, incident: Incident) -> tuple[State | None, State]:
    before = history.state if incident.seq is None else history.state_at(incident.seq - 1)
    # Whatever is assumed in a batch comes before the move that was given, so that move ends it.
    played = None if incident.seq is None else history.node_after(incident.seq).state
    instead = incident.breaches[0].alternative
    return played, after(before, instead) if played and isinstance(instead, c.Answer) else before


def along_the_line(
    history: History,
    *,
    runs: int,
    seed: str | int = SEED,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[int, Outlook]:
    """By the seq that ends each batch, on every branch. An undo or a note has the odds of where it leaves play."""
    nodes = list(history.tree.nodes.values())
    outlooks = simulate([(node.state, runs) for node in nodes], str(seed), executor, progress)
    found = {node.seq: outlook for node, outlook in zip(nodes, outlooks, strict=True)}
    return {batch.seq: found[history.node_after(batch.seq).seq] for batch in history.batches}
