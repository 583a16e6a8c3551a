"""Sentences for what follows the fighting: the win, Motivation, breaking off, morale and the end."""

from collections.abc import Iterable

from afteraction.model import events as e
from afteraction.model.language import mark, say
from afteraction.model.state import State
from afteraction.rules.registry import rule_set_of
from afteraction.scenario.notation import typed_place
from afteraction.text.sentences.teller import Teller, between, far, from_its_fields, where

_ENDINGS = {
    "launch.able": mark("The platoon is not able to launch an assault."),
    "terror.test": mark("The infantry will not face the tanks."),
    "win.check": mark("The charge has broken down short of the enemy."),
    "win.stalemate": mark("Each side has had a round with no move and no die."),
}
_ROLLED_FOR = (
    "terror.test",
    "motivation.test",
    "motivation.re-roll",
    "morale.test",
    "special.banzai",
    "special.komissar",
)
"""A test under any other rule is passed without a die."""


def _win_checked(event: e.WinChecked, state: State) -> Iterable[str]:
    names = state.names
    if found := event.nearest:
        facts = between(found, state)
        beyond = mark("The nearest Defending team, {team}, is {distance} from {enemy}: beyond {limit}.")
        near = mark("{team} is {distance} from {enemy}, within {limit}, so the assault is not yet won.")
        yield say(beyond if event.won else near, **facts, limit=far(event.limit, state))
    else:
        yield say("No Defending team is left to fight.")
    if event.ignored:
        yield say("Not counted, as disabled or a Transport: {teams}.", teams=names.team.listed(event.ignored))


def _tested(event: e.MotivationTested, state: State) -> Iterable[str]:
    names = state.names
    if event.rule == "motivation.no-hits":
        yield say("No hit was scored and no Tank team is Assaulting, so no test is needed.")
        return
    if event.rule not in _ROLLED_FOR:
        rule = rule_set_of(state.scenario).catalogue_in(state.scenario)[event.rule].citation()
        yield say(
            "Passed without a die, by the rule {rule}: {platoons}.",
            rule=rule,
            platoons=names.platoon.listed(event.passed),
        )
        return
    if event.passed:
        yield say("Passed: {platoons}.", platoons=names.platoon.listed(event.passed))
    if event.failed:
        yield say("Failed: {platoons}.", platoons=names.platoon.listed(event.failed))


def _retry(event: e.RetryOffered, state: State) -> Iterable[str]:
    names = state.names
    if event.declined:
        yield say("No team is sacrificed for {platoons}.", platoons=names.platoon.listed(event.platoons))
    elif event.holder:
        yield say(
            "{team} forces another test for {platoons}.",
            team=names.team(event.holder),
            platoons=names.platoon.listed(event.platoons),
        )
    else:
        yield say("The test is re-rolled for {platoons}.", platoons=names.platoon.listed(event.platoons))


def _responded(event: e.Responded, state: State) -> Iterable[str]:
    names = state.names
    if event.counterattacking:
        yield say("Counterattacking: {platoons}.", platoons=names.platoon.listed(event.counterattacking))
    if event.breaking_off:
        yield say("Breaking off: {platoons}.", platoons=names.platoon.listed(event.breaking_off))
    if event.leaving:
        yield say("Breaking off, as Independent teams: {teams}.", teams=names.team.listed(event.leaving))


def _moved(event: e.TeamMoved, state: State) -> Iterable[str]:
    facts = {"team": state.names.team(event.team), "length": far(event.length, state), "at": _destination(event, state)}
    if event.rule in ("consolidate.move", "v4.consolidate"):
        yield say("{team} consolidates {length}, to {at}.", **facts)
    else:
        yield say("{team} falls back {length}, to {at}.", **facts)


def _destination(event: e.TeamMoved, state: State) -> str:
    """As it would be typed, unless it was the engine that took the team back."""
    if event.rule == "fire.fall-back":
        return where(event.base, state)
    *via, end = [typed_place(point, state.scenario.units) for point in event.route[1:]]
    return f"{end} via {' '.join(via)}" if via else end


def _left(event: e.TeamBrokeOff, state: State) -> Iterable[str]:
    names = state.names
    if event.rule == "passenger.save":
        yield say("{team} takes no further part.", team=names.team(event.team))
    else:
        yield say("{team} has broken off.", team=names.team(event.team))


def _morale(event: e.MoraleChecked, state: State) -> Iterable[str]:
    stays = mark("The platoon {platoon}, with {destroyed} Destroyed and {working} working, fights on.")
    goes = mark("The platoon {platoon}, with {destroyed} Destroyed and {working} working, is removed.")
    yield say(
        stays if event.stays else goes,
        platoon=state.names.platoon(event.platoon),
        destroyed=event.destroyed,
        working=event.working,
    )


def _ended(event: e.AssaultEnded, state: State) -> Iterable[str]:
    if (found := event.shortfall) and found.distance > 0:
        facts = between(found, state)
        yield say("Nobody can reach the enemy: at best, {team} falls {distance} short of {enemy}.", **facts)
    elif event.rule == "charge.launch":
        yield say("Nobody can reach the enemy.")
    elif event.rule == "counterattack.swap":
        yield say("The limit on rounds has been reached.")
    elif event.rule in _ENDINGS:
        yield say(_ENDINGS[event.rule])
    if event.winner:
        yield say("The assault is over, won by {side}.", side=event.winner)
    else:
        yield say("The assault is over, with no winner.")


TELLERS: dict[type, Teller] = {
    e.WinChecked: _win_checked,
    e.AssaultWon: from_its_fields(mark("{side} wins the assault.")),
    e.PlatoonPinned: from_its_fields(mark("The platoon {platoon} is Pinned Down.")),
    e.MotivationTested: _tested,
    e.RetryOffered: _retry,
    e.Responded: _responded,
    e.TeamMoved: _moved,
    e.TeamBrokeOff: _left,
    e.PlatoonBrokeOff: from_its_fields(mark("The platoon {platoon} has broken off.")),
    e.MoraleChecked: _morale,
    e.AssaultEnded: _ended,
}
