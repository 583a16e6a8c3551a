"""The hits in hand, whether they were scored in the assault or by Defensive Fire."""

from typing import NamedTuple

from afteraction.engine.play import Play
from afteraction.model.events import FireResolved
from afteraction.model.state import Hit, State
from afteraction.model.teams import Armour, Team


class HitOnArmour(NamedTuple):
    number: int
    hit: Hit
    scorer: Team
    target: Team
    armour: Armour


def by_defensive_fire(state: State) -> bool:
    return state.phase == "DefensiveFire"


def finish_with_hits(play: Play) -> None:
    if by_defensive_fire(play.state):
        play.emit(FireResolved())
    else:
        play.end_phase()


def side_hit(state: State) -> str:
    return state.side if by_defensive_fire(state) else state.other_side


def teams_exposed(state: State) -> list[Team]:
    return state.assaulting_teams() if by_defensive_fire(state) else state.defending_teams()


def hits_on_armour(state: State) -> list[HitOnArmour]:
    found = []
    for number, hit in enumerate(state.hits):
        target = state.team(hit.target)
        if target.armour and target.living:
            found.append(HitOnArmour(number, hit, state.team(hit.scorer), target, target.armour))
    return found


def bailed_out_again(state: State) -> list[HitOnArmour]:
    """The hits that Bail Out a vehicle which already is, and which no other hit Destroys."""
    destroyed = {hit.target for hit in state.hits if hit.effect == "destroyed"}
    bailed_this_round = set()
    found = []
    for one in hits_on_armour(state):
        if one.hit.effect == "bailed" and one.target.id not in destroyed:
            if one.target.status == "bailed" or one.target.id in bailed_this_round:
                found.append(one)
            bailed_this_round.add(one.target.id)
    return found


def hits_by_target(state: State) -> list[tuple[Team, list[Hit]]]:
    """In the scenario's order of teams."""
    hits_on: dict[str, list[Hit]] = {}
    for hit in state.hits:
        hits_on.setdefault(hit.target, []).append(hit)
    names = sorted(hits_on.keys() - {""}, key=state.scenario.index.__getitem__)
    return [(state.team(name), hits_on[name]) for name in names]
