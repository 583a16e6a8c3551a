"""Sentences for hits: who scores them, who takes them, and what they do."""

from collections.abc import Iterable

from afteraction.model import events as e
from afteraction.model.language import mark, say, say_count
from afteraction.model.state import Hit, State
from afteraction.text.phrases import counted, listed, weapon_name
from afteraction.text.sentences.teller import Teller, bans, between, far, from_its_fields

_EFFECTS = {
    "saved": mark("The hit by {scorer} does {target} no harm."),
    "bailed": mark("The hit by {scorer} Bails Out {target}."),
    "destroyed": mark("The hit by {scorer} Destroys {target}."),
}
_DEATHS = {
    "special.komissar": mark("{team} is Destroyed under the Komissar's rule."),
    "special.improvised-tank-assault": mark("{team} rolled a 1 beside armour, and is Destroyed."),
    "morale.test": mark("{team} leaves the field."),
    "passenger.save": mark("{team} is lost with its vehicle."),
}


def _ranges(event: e.RangesMeasured, state: State) -> Iterable[str]:
    limit = far(event.limit, state)
    beyond = [
        f"{state.names.team(found.team)} ({far(found.distance, state)})"
        for found in event.ranges
        if not found.within(event.limit)
    ]
    if beyond:
        yield say("More than {limit} from a Defending team, so no die: {teams}.", limit=limit, teams=listed(beyond))
    yield from bans(event.barred, state)
    if len(beyond) == len(event.ranges):
        yield say("Nobody rolls to hit.")


def _scored(event: e.HitsScored, state: State) -> Iterable[str]:
    if event.scorers:
        yield say_count(
            "{count} hit, by {teams}.",
            "{count} hits, by {teams}.",
            len(event.scorers),
            teams=counted(map(state.names.team, event.scorers)),
        )
    else:
        yield say("No hits.")


def _allocated(event: e.HitsAllocated, state: State) -> Iterable[str]:
    names = state.names
    for hit in event.hits:
        facts = {"target": names.team(hit.other), "scorer": names.team(hit.team), "distance": far(hit.distance, state)}
        yield say("{target} takes the hit from {scorer}, at {distance}.", **facts)


def _weapons(event: e.WeaponsChosen, state: State) -> Iterable[str]:
    names = state.names
    for hit, weapon in zip(state.hits, event.weapons, strict=True):
        if weapon:
            facts = {
                "team": names.team(hit.scorer),
                "weapon": weapon_name(weapon.name),
                "rating": weapon.anti_tank,
                "target": names.team(hit.target),
            }
            yield say("{team} uses its {weapon} (Anti-tank {rating}) on the Side armour of {target}.", **facts)
    if not any(event.weapons):
        yield say("No gun uses its Anti-tank.")


def _resolved(event: e.HitsResolved, state: State) -> Iterable[str]:
    names = state.names
    if event.rule in ("save.none", "bunker.save", "fire.flame"):
        yield say(
            "No save is allowed for {teams}.", teams=names.team.listed(dict.fromkeys(hit.target for hit in state.hits))
        )
    for hit in settled_by_firepower(state):
        yield say(_EFFECTS[hit.effect or "saved"], scorer=names.team(hit.scorer), target=names.team(hit.target))


def settled_by_firepower(state: State) -> list[Hit]:
    """While a Firepower test is in hand, the hits on armour of the teams that take it."""
    decision = state.decision
    if not decision or decision.purpose != "firepower":
        return []
    testing = {die.name for die in decision.dice}
    return [hit for hit in state.hits if hit.weapon and hit.scorer in testing and state.team(hit.target).armour]


def _destroyed(event: e.TeamDestroyed, state: State) -> Iterable[str]:
    names = state.names
    if found := event.caught:
        facts = between(found, state)
        yield say("{team} is still only {distance} from {enemy}, and is Destroyed.", **facts)
    elif event.rule in _DEATHS:
        yield say(_DEATHS[event.rule], team=names.team(event.team))
    elif event.status == "wrecked":
        yield say("{team} is Destroyed, and stays as a wreck.", team=names.team(event.team))
    else:
        yield say("{team} is Destroyed, and removed.", team=names.team(event.team))


TELLERS: dict[type, Teller] = {
    e.RangesMeasured: _ranges,
    e.HitsScored: _scored,
    e.HitsAllocated: _allocated,
    e.WeaponsChosen: _weapons,
    e.HitsResolved: _resolved,
    e.TeamBailedOut: from_its_fields(mark("{team} is Bailed Out.")),
    e.TeamDestroyed: _destroyed,
    e.PositionTaken: from_its_fields(mark("{team} takes the place of {enemy}.")),
}
