"""Whether Defensive Fire pins the platoon, and whether it stops the charge."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.model.events import FireChecked
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.rules.shared.pinning import pin
from afteraction.rules.shared.retrace import take_back_the_charge
from afteraction.rules.v4.contact import contacts_of
from afteraction.rules.v4.mark_destroyed import mark_losses
from afteraction.rules.v4.specials import BANZAI, FLAME

FALL_BACK = Rule(
    "v4.fire.fall-back",
    "secondary",
    mark(
        "Five hits, saved or not, or eight if twelve or more teams were Assaulting, pin a platoon with any "
        "unarmoured Assaulting team, and end the assault with no winner. Armour stops only when two, or all, of its "
        "Assaulting vehicles are Bailed Out or Destroyed. Fire that leaves no working team in contact ends it too. "
        'The teams go back the way they came, until they are more than 2"/5 cm from the enemy or where they began.'
    ),
    mark("The twelve is unconfirmed, and the last two sentences are readings."),
    name=mark("Stopping the charge"),
)
HITS_TO_STOP = 5
LARGE_PLATOON = 12
HITS_TO_STOP_A_LARGE_PLATOON = 8
VEHICLES_TO_STOP = 2


def fire_checked(table: Table, *, in_contact: bool) -> FireChecked:
    """`in_contact` is whether the fire has left any working team in contact."""
    state = table.state
    charging = state.named(state.charging)
    hits = len(state.hits)
    lost = sum(not team.working for team in charging)
    armour = bool(charging) and all(team.armour for team in charging)
    if armour:
        needed = min(VEHICLES_TO_STOP, len(charging))
        enough = lost >= needed
    else:
        needed = HITS_TO_STOP_A_LARGE_PLATOON if len(charging) >= LARGE_PLATOON else HITS_TO_STOP
        enough = hits >= needed
    banzai = any(table.has(team, BANZAI) for team in charging)
    stopped = not in_contact or (enough and not banzai)
    rule = BANZAI.rule if enough and not stopped else FALL_BACK
    return FireChecked(stopped, hits, lost, armour, needed, rule.id)


def rule_that_pins(state: State, checked: FireChecked) -> Rule | None:
    if checked.armour:
        return None
    if checked.hits >= checked.needed:
        return FALL_BACK
    return FLAME if any(hit.weapon and hit.weapon.flame for hit in state.hits) else None


def mark_the_damage(play: Play) -> None:
    mark_losses(play)
    state = play.state
    checked = fire_checked(play, in_contact=any(contacts_of(play, team) for team in state.assaulting_teams()))
    play.emit(checked)
    if checked.stopped:
        take_back_the_charge(play, FALL_BACK)
    if rule := rule_that_pins(state, checked):
        pin(play, state.platoons, rule)
    play.end_phase()
