"""Sentences for Defensive Fire: who may shoot, who does, and whether that stops the charge."""

from collections.abc import Iterable

from afteraction.model import events as e
from afteraction.model.language import say, say_count
from afteraction.model.state import State
from afteraction.text.phrases import weapon_name
from afteraction.text.sentences.teller import Teller, bans, silent


def _fire_opened(event: e.FireOpened, state: State) -> Iterable[str]:
    names = state.names
    if event.shooters:
        yield say("May shoot: {teams}.", teams=names.team.listed(event.shooters))
    else:
        yield say("Nobody can shoot.")
    if unarmed := [ban.team for ban in event.barred if ban.reason == "unarmed"]:
        yield say("With no weapon that can fire: {teams}.", teams=names.team.listed(unarmed))
    if blind := [ban.team for ban in event.barred if ban.reason == "no-target"]:
        yield say("With no target in range and in sight: {teams}.", teams=names.team.listed(blind))
    yield from bans((ban for ban in event.barred if ban.reason not in ("unarmed", "no-target")), state)


def _fire_declared(event: e.FireDeclared, state: State) -> Iterable[str]:
    for shot in event.shots:
        facts = {"team": state.names.team(shot.team), "weapon": weapon_name(shot.weapon), "needs": shot.needs}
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
    elif event.rule == "fire.flame":
        yield say("One hit by flame is enough to stop the platoon.")
    else:
        yield say("Hits: {count}, and it takes {needed} to stop the platoon.", count=event.hits, needed=event.needed)
    if event.stopped and not event.armour and event.hits < event.needed:
        yield say("No Assaulting team is left to go on.")
    yield say("The charge is stopped.") if event.stopped else say("The charge goes in.")


TELLERS: dict[type, Teller] = {
    e.FireOpened: _fire_opened,
    e.FireDeclared: _fire_declared,
    e.FireResolved: silent,
    e.FireChecked: _fire_checked,
}
