"""The end of the fighting, however it comes."""

from afteraction.model.events import AssaultEnded, Range
from afteraction.rules.full.morale import shaken
from afteraction.rules.outcome import Outcome


def end_assault(outcome: Outcome, trigger: str, rule: str, shortfall: Range | None = None) -> None:
    outcome.emit(AssaultEnded(outcome.state.winner, rule, shortfall))
    outcome.fire(f"{trigger}_shaken" if shaken(outcome.state) else trigger)
