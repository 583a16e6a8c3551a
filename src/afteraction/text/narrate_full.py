"""The sentences for the events that only `v3-full` has."""

from collections.abc import Callable, Iterable
from typing import Any

from afteraction.model import events as e
from afteraction.model.finding import Finding
from afteraction.model.language import mark, say, say_count
from afteraction.model.state import State
from afteraction.rules.registry import rule_set_of
from afteraction.text.phrases import listed, place, weapon_name

ENDINGS = {
    "launch.able": mark("The platoon is not able to launch an assault."),
    "terror.test": mark("The infantry will not face the tanks."),
    "win.check": mark("The charge has broken down short of the enemy."),
}
DEATHS = {
    "special.komissar": mark("{team} is Destroyed under the Komissar's rule."),
    "special.improvised-tank-assault": mark("{team} rolled a 1 beside armour, and is Destroyed."),
    "morale.test": mark("{team} leaves the field."),
}


def bans(barred: Iterable[e.Barred], state: State) -> Iterable[str]:
    for ban in barred:
        yield rule_set_of(state.scenario).message(
            Finding(ban.rule, ban.reason, {"team": ban.team}), state.scenario.units
        )


def _bogged(event: e.TeamBogged, state: State) -> Iterable[str]:
    yield say("{team} is Bogged Down at {at}.", team=event.team, at=place(event.base.centre, state.scenario.units))


def _retry(event: e.RetryOffered, _: State) -> Iterable[str]:
    if event.declined:
        yield say("No team is sacrificed for {platoons}.", platoons=listed(event.platoons))
    elif event.holder:
        yield say("{team} forces another test for {platoons}.", team=event.holder, platoons=listed(event.platoons))
    else:
        yield say("The test is re-rolled for {platoons}.", platoons=listed(event.platoons))


def _fire_opened(event: e.FireOpened, state: State) -> Iterable[str]:
    yield say("May shoot: {teams}.", teams=listed(event.shooters)) if event.shooters else say("Nobody can shoot.")
    if unarmed := [ban.team for ban in event.barred if ban.reason == "unarmed"]:
        yield say("With no weapon that can fire: {teams}.", teams=listed(unarmed))
    if blind := [ban.team for ban in event.barred if ban.reason == "no-target"]:
        yield say("With no target in range and in sight: {teams}.", teams=listed(blind))
    yield from bans((ban for ban in event.barred if ban.reason not in ("unarmed", "no-target")), state)


def _fire_declared(event: e.FireDeclared, _: State) -> Iterable[str]:
    for shot in event.shots:
        facts = {"team": shot.team, "weapon": weapon_name(shot.weapon), "needs": shot.needs}
        yield say_count(
            "{team} fires its {weapon}: {count} die, needing {needs}+.",
            "{team} fires its {weapon}: {count} dice, needing {needs}+.",
            shot.dice,
            **facts,
        )
    if not event.shots:
        yield say("Nobody shoots.")


def _fire_checked(event: e.FireChecked, _: State) -> Iterable[str]:
    if event.armour:
        yield say(
            "Vehicles Bailed Out or Destroyed: {count}, and it takes {needed} to stop armour.",
            count=event.lost,
            needed=event.needed,
        )
    else:
        yield say("Hits: {count}, and it takes {needed} to stop the platoon.", count=event.hits, needed=event.needed)
    if event.stopped and not event.armour and event.hits < event.needed:
        yield say("No Assaulting team is left to go on.")
    yield say("The charge is stopped.") if event.stopped else say("The charge goes in.")


def _morale(event: e.MoraleChecked, _: State) -> Iterable[str]:
    stays = mark("The platoon {platoon}, with {destroyed} Destroyed and {working} working, fights on.")
    goes = mark("The platoon {platoon}, with {destroyed} Destroyed and {working} working, is removed.")
    yield say(stays if event.stays else goes, platoon=event.platoon, destroyed=event.destroyed, working=event.working)


TELL: dict[type, Callable[[Any, State], Iterable[str]]] = {
    e.TeamBrokeOff: lambda event, _: [say("{team} has broken off.", team=event.team)],
    e.TeamBogged: _bogged,
    e.GroundTested: lambda *_: (),
    e.RetryOffered: _retry,
    e.FireOpened: _fire_opened,
    e.FireDeclared: _fire_declared,
    e.FireResolved: lambda *_: (),
    e.FireChecked: _fire_checked,
    e.MoraleChecked: _morale,
}
