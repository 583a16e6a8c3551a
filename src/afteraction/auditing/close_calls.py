"""Ranges so near their limit that a slip of the tape would have changed who rolls, who can be hit or who has won."""

from collections.abc import Iterator

from afteraction.engine.driver import Engine
from afteraction.engine.rule import Basis
from afteraction.engine.rule_set import Stake
from afteraction.game.history import History, Moment
from afteraction.geometry.measure import within
from afteraction.model.record import Record

MARGIN = 0.25
"""Inches: how far a tape may be out. A game's `tolerance` takes its place, if that is more."""


class CloseCall(Record, frozen=True):
    """`distance` from `team` to `other` was compared with `limit`, and was `within` it or not."""

    seq: int
    round: int
    rule: str
    basis: Basis
    stake: Stake
    team: str
    other: str
    distance: int
    limit: int
    within: bool


def close_calls(history: History) -> Iterator[CloseCall]:
    """On the current line of play."""
    for batch in history.line:
        for moment in history.moments_of(batch):
            yield from close_at(history.engine, moment)


def close_at(engine: Engine, moment: Moment) -> Iterator[CloseCall]:
    margin = max(int(MARGIN * engine.scenario.inch), engine.scenario.options.tolerance)
    for rule, stake, found, limit in engine.rule_set.measurements(engine.table(moment.state), moment.event, margin):
        if found and within(abs(found.distance - limit), margin):
            where = moment.seq, moment.state.round, rule.id, rule.basis
            yield CloseCall(*where, stake, found.team, found.other, found.distance, limit, found.within(limit))
