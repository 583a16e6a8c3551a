"""The table that one assault leaves, as the scenario of the next."""

from itertools import combinations

from msgspec.structs import replace

from afteraction.engine.well_formed import unknown_id
from afteraction.game.engines import engine_for
from afteraction.geometry.base import GRAIN
from afteraction.geometry.measure import overlap
from afteraction.model.errors import InputError, quoted
from afteraction.model.evolve import evolve
from afteraction.model.language import printable, say
from afteraction.model.options import Options
from afteraction.model.scenario import Scenario
from afteraction.model.state import State
from afteraction.model.units import MILLIMETRE
from afteraction.scenario.form import MOST_TOLERANCE

THIS_TURN_OF_A_TEAM = {"shot_at": None, "moved": False, "dashed": False, "flamed": False, "marker": False}
"""What a team has done or suffered this turn, each with its value when a turn begins."""


def as_it_stands(state: State, *, attacker: str | None = None, next_turn: bool = False) -> Scenario:
    """Places, losses and pinning carry over. So do this turn's doings, unless it is for the `next_turn`."""
    scenario = state.scenario
    if attacker is not None:
        _check_attacker(state, attacker)
    state = _with_nobody_stranded(state)
    teams = state.teams
    platoons = tuple(replace(platoon, pinned=platoon.id in state.pinned) for platoon in scenario.platoons)
    if next_turn:
        teams = tuple(replace(team, **THIS_TURN_OF_A_TEAM) for team in teams)
        platoons = tuple(replace(platoon, at_the_double=False) for platoon in platoons)
    return replace(
        scenario,
        attacker=attacker or scenario.attacker,
        options=_allowing_its_overlaps(state),
        platoons=platoons,
        teams=teams,
        start=None,
        record="",
    )


def can_attack(state: State) -> list[str]:
    """The platoons that have a team left."""
    return list(dict.fromkeys(team.platoon for team in state.teams if team.living))


def _check_attacker(state: State, attacker: str) -> None:
    scenario = state.scenario
    if attacker in scenario.sides and attacker not in scenario.platoon:
        own = [scenario.names.platoon.with_id(one.id) for one in scenario.platoons if one.side == attacker]
        facts = {"side": quoted(attacker), "platoons": ", ".join(own)}
        raise InputError(say("attacker: {side} is a side; name one of its platoons: {platoons}", **facts))
    if attacker not in scenario.platoon:
        raise unknown_id(scenario, "platoon", attacker, scenario.platoon).at("attacker")
    if attacker not in can_attack(state):
        platoon = scenario.names.platoon.with_id(attacker)
        raise InputError(printable(say("attacker: {platoon} has no team left", platoon=platoon)))


def _with_nobody_stranded(state: State) -> State:
    """Their saves were still due, or a ruling brought them back. No file can hold them so, and they get out."""
    for team in state.stranded():
        engine = engine_for(state.scenario)
        state = evolve(state, engine.rule_set.lookups.getting_out(engine.table(state), team))
    return state


def _allowing_its_overlaps(state: State) -> Options:
    """A ruling may have left bases overlapping. Past the most that a file may allow, loading it says which to move."""
    options = state.scenario.options
    standing = [team.base for team in state.teams if team.on_table]
    deepest = max((overlap(later, earlier) for earlier, later in combinations(standing, 2)), default=0)
    if options.tolerance + 4 * GRAIN < deepest <= MOST_TOLERANCE * MILLIMETRE:
        return replace(options, tolerance=deepest)
    return options
