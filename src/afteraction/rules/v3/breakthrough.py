"""A Breakthrough: charging on instead of consolidating."""

from afteraction.engine.play import NoClearEffect, Play
from afteraction.engine.rule import Rule
from afteraction.model.commands import Breakthrough
from afteraction.model.events import Range, RoundBegan
from afteraction.model.finding import Finding
from afteraction.model.language import mark
from afteraction.model.limits import ROUNDS
from afteraction.model.state import State
from afteraction.rules.shared.ranges import closest_pair

ASSAULT = Rule(
    "breakthrough.assault",
    "unconfirmed",
    mark(
        'Once, the platoon that launched the assault and won it may charge a fresh enemy within 4"/10 cm instead '
        "of consolidating, and faces Defensive Fire again."
    ),
    mark(
        "That an enemy is fresh if its platoon has not been hit, counterattacked or broken off, that there is no "
        "new Tank Terror test, and that the first win stands unless the enemy then wins, are readings. With the "
        "usual range for Defending, a fresh enemy so close is rare, as only taking a position can bring one there: "
        "an option changes the distance."
    ),
    name=mark("Breakthrough"),
)


def why_impossible(state: State) -> Finding | None:
    """What not even a ruling could get round."""
    if not state.scenario.options.breakthrough or state.round >= ROUNDS:
        return Finding(ASSAULT.id, "not-in-play", {})
    if state.scenario.attacker not in state.platoons:
        return Finding(ASSAULT.id, "not-the-attacker", {"platoon": state.scenario.attacker})
    return None


def objections(state: State) -> list[Finding]:
    found = []
    if state.breakthrough is not None:
        found.append(Finding(ASSAULT.id, "second-breakthrough", {}))
    if state.moved:
        found.append(Finding(ASSAULT.id, "consolidated", {"teams": state.moved}))
    limit = state.scenario.options.breakthrough_range or 0
    closest = nearest_fresh_enemy(state)
    if closest is None or not closest.within(limit):
        found.append(Finding(ASSAULT.id, "nobody-fresh", {"limit": limit}))
    return found


def nearest_fresh_enemy(state: State) -> Range | None:
    teams = [team for team in state.assaulting_teams() if team.platoon == state.scenario.attacker]
    fresh = [enemy for enemy in state.fighters(state.other_side) if enemy.platoon not in state.fought]
    return closest_pair(teams, fresh)


def break_through(play: Play, _: Breakthrough) -> None:
    state = play.state
    if fault := why_impossible(state):
        play.findings.append(fault)
        raise NoClearEffect
    play.findings += objections(state)
    attacker = play.scenario.attacker
    teams = tuple(team.id for team in state.fighters(state.side) if team.platoon == attacker)
    play.emit(RoundBegan(state.round + 1, state.side, (attacker,), teams, ASSAULT.id, breakthrough=True))
    play.end_phase()
