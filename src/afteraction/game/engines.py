"""The engine that a scenario is played by: its own rule set and revision, with default play and good play."""

from afteraction.engine.decide import judge
from afteraction.engine.driver import Engine
from afteraction.engine.well_formed import checked
from afteraction.model.commands import Command
from afteraction.model.events import PlayEvent
from afteraction.model.scenario import Scenario
from afteraction.model.state import State
from afteraction.players.default_play import default_play
from afteraction.players.good_play import good_play
from afteraction.rules.registry import rule_set_of


def engine_for(scenario: Scenario) -> Engine:
    return Engine(scenario, rule_set_of(scenario), default_play, good_play)


def decide(state: State, command: Command) -> tuple[PlayEvent, ...]:
    """Pure. Raises `Refused` for a breach. Dice, `Auto` and history are the business of `Game`."""
    return tuple(judge(engine_for(state.scenario), state, checked(state.scenario, command)).events)
