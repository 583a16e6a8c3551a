"""The point of a file that `odds` and `advise` are asked about."""

import click

from afteraction.auditing.verdict import audit, audit_record
from afteraction.cli.common import is_log, warn_if_torn
from afteraction.game.dice import Seeded
from afteraction.game.history import History
from afteraction.model.errors import InputError, LogDamaged
from afteraction.model.language import printable
from afteraction.scenario.load import load_scenario

at_option = click.option(
    "--at",
    type=click.IntRange(0),
    metavar="SEQ",
    help="The end of a batch; 0 is the start. By default, where play stands.",
)


def history_of(source: str, at: int | None, seed: str) -> History:
    """A scenario's record is played first. If it cannot be played to its end, an earlier point must be named."""
    verdict = audit(source) if is_log(source) else audit_record(load_scenario(source), dice=Seeded(seed))
    if fault := verdict.fault:
        raise LogDamaged(fault.seq, fault.cause)
    history = verdict.history
    assert history
    if verdict.stopped and at is None:
        stop = verdict.breaches[-1]
        raise InputError(f"line {stop.line}: the record cannot be played on: {printable(stop.breaches[0].message)}")
    warn_if_torn(source, history.torn, history.seq)
    return history
