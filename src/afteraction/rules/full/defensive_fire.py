"""DefensiveFire: declaring it, rolling it, and whether it stops the charge."""

from collections.abc import Iterator
from itertools import chain

from msgspec.structs import replace

from afteraction.geometry.measure import length
from afteraction.model.commands import Answer, Done, Fire, Roll, Shooter
from afteraction.model.decision import Due
from afteraction.model.events import (
    FireChecked,
    FireDeclared,
    FireOpened,
    FireResolved,
    HitsScored,
    Shot,
    TeamMoved,
)
from afteraction.model.evolve import evolve
from afteraction.model.special import specials
from afteraction.model.state import State
from afteraction.rules.allocate import ALLOCATE
from afteraction.rules.charge import roles
from afteraction.rules.check_win import pin
from afteraction.rules.dice import rolling, throw
from afteraction.rules.ending import end_assault
from afteraction.rules.full.retrace import Retrace
from afteraction.rules.full.shooting import barred, best_weapon, shots, weapon_named
from afteraction.rules.losses import mark_losses
from afteraction.rules.nerve import die_for, roll_test, take_test
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import any_within
from afteraction.rules.survey import survey

HITS_TO_STOP, VEHICLES_TO_STOP = 5, 2
LISTED_SWAPS = 16
RULE = "fire.fall-back"


def defensive_fire(outcome: Outcome) -> None:
    stage = outcome.state.full.fire
    if stage is None:
        _open(outcome)
    elif stage == "resolved":
        _check(outcome)
    else:
        _try_again(outcome)


def _open(outcome: Outcome) -> None:
    state = outcome.state
    bans = {team.id: barred(state, team) for team in state.defending_teams() if team.working}
    shooters = tuple(name for name, ban in bans.items() if not ban)
    outcome.emit(FireOpened(shooters, tuple(ban for ban in bans.values() if ban), "fire.who"))
    if shooters:
        outcome.ask("fire", state.other_side)
    else:
        outcome.emit(FireResolved())


def _everyone(state: State) -> Fire:
    teams = [team for team in state.defending_teams() if not barred(state, team)]
    weapons = [(team, best_weapon(state, team)) for team in teams]
    return Fire(
        tuple(Shooter(team.id, best.name if best and len(set(team.weapons)) > 1 else None) for team, best in weapons)
    )


def _declare(outcome: Outcome, command: Fire | Done) -> None:
    state = outcome.state
    named = () if isinstance(command, Done) else command.shooters or _everyone(state).shooters
    fired: dict[str, list[Shot]] = {}
    resolved = []
    for shooter in named:
        team = state.team(shooter.team)
        weapon = weapon_named(team, shooter.weapon) if shooter.weapon else best_weapon(state, team)
        possible = team.living and state.scenario.side_of[team.id] == state.other_side
        own, ban = shots(state, team, weapon) if weapon and possible else [], barred(state, team)
        if team.id in fired:
            outcome.unclear("fire.dice", "fires-twice", team=team.id)
        if ban or not own:
            (outcome.breach if own else outcome.unclear)("fire.who", ban.reason if ban else "no-target", team=team.id)
        fired[team.id] = own
        resolved.append(Shooter(team.id, own[0].weapon if len(set(team.weapons)) > 1 else None))
    outcome.resolved = Fire(tuple(resolved)) if resolved else Done()
    _shoot(outcome, tuple(shot for team in state.teams for shot in fired.get(team.id, ())))


def _dice(declared: tuple[Shot, ...]) -> tuple[Due, ...]:
    return tuple(Due(shot.team, shot.needs, weapon=shot.weapon) for shot in declared for _ in range(shot.dice))


def _shoot(outcome: Outcome, declared: tuple[Shot, ...]) -> None:
    outcome.emit(FireDeclared(declared, "fire.dice"))
    if declared:
        outcome.ask("roll", outcome.state.other_side, "fire", _dice(declared))
    else:
        outcome.emit(FireResolved())


def _corrected(outcome: Outcome) -> None:
    """Those who declared their fire keep their weapons, and count their dice again."""
    state = outcome.state
    assert state.decision
    chosen = {die.name: die.weapon or "" for die in reversed(state.decision.dice)}
    teams = [team for team in state.teams if team.id in chosen and team.working]
    declared = tuple(shot for team in teams for shot in shots(state, team, weapon_named(team, chosen[team.id])))
    if _dice(declared) != state.decision.dice:
        _shoot(outcome, declared)


def _choices(state: State) -> Iterator[Answer]:
    """Everyone; everyone, with one team's other weapon; and nobody."""
    usual = _everyone(state)
    yield usual
    swaps = [
        Fire(tuple(Shooter(team.id, weapon.name) if other is shooter else other for other in usual.shooters))
        for shooter in usual.shooters
        for team in [state.team(shooter.team)]
        for weapon in dict.fromkeys(team.weapons)
        if shooter.weapon not in (None, weapon.name)
        and not (weapon.machine_gun and weapon_named(team, shooter.weapon or "").machine_gun)
        and shots(state, team, weapon)
    ]
    yield from swaps[:LISTED_SWAPS]
    yield Done()


def _roll(outcome: Outcome, roll: Roll) -> None:
    hits = [thrown.die for thrown in throw(outcome, "fire.dice", roll, "fire.score") if thrown.result == "pass"]
    weapons = tuple(weapon_named(outcome.state.team(die.name), die.weapon or "") for die in hits)
    outcome.emit(HitsScored(tuple(die.name for die in hits), "fire.score", weapons))
    ALLOCATE.open(outcome)


def _check(outcome: Outcome) -> None:
    before, hits = outcome.state.assaulting_teams(), len(outcome.state.hits)
    rules = {
        found: special.id
        for team in before
        for special in specials(outcome.state, team)
        if (found := special.hits_to_stop(outcome.state, team))
    }
    mark_losses(outcome, "fire.save")
    left = len(outcome.state.assaulting_teams())
    lost, armour = len(before) - left, all(team.armour for team in before)
    needed = min(VEHICLES_TO_STOP, max(1, len(before))) if armour else max(rules, default=HITS_TO_STOP)
    stopped = (lost if armour else hits) >= needed or (lost > 0 and not left)
    outcome.emit(FireChecked(stopped, hits, lost, armour, needed, RULE if armour else rules.get(needed, RULE)))
    if stopped:
        _fall_back(outcome)
    else:
        outcome.fire("press_on")


def _fall_back(outcome: Outcome) -> None:
    """The last to charge goes back first, which clears the way for the others."""
    state = outcome.state
    enemies, limit = state.fighters(state.other_side), 2 * state.scenario.inch
    for name in reversed(dict(state.full.routes)):
        team = outcome.state.team(name)
        if team.working and any_within(team.base, enemies, limit):
            move = Retrace(outcome.state, team)
            clear = (far for far in move.places() if not any_within(move.back(far).end, enemies, limit))
            slide = move.first_free(chain(clear, reversed(move.places())))
            if slide.route:
                outcome.emit(TeamMoved(name, slide.path, slide.end, team.facing, length(slide.path), RULE))


def _could_charge(state: State) -> bool:
    afresh = replace(state, moved=())
    return survey(evolve(afresh, roles(afresh))).can_launch()


def _try_again(outcome: Outcome) -> None:
    state = outcome.state
    rules = [
        one.id for team in state.assaulting_teams() for one in specials(state, team) if one.charges_again(state, team)
    ]
    if not rules or not _could_charge(state):
        _give_up(outcome, Done())
    elif nerve := take_test(outcome, die_for(state, state.side, state.platoons, rules[0])):
        if nerve.passed:
            outcome.fire("charge_again")
        else:
            _give_up(outcome, Done())


def _give_up(outcome: Outcome, _: Done) -> None:
    state = outcome.state
    soft = [team.platoon for team in state.named(state.assaulting) if not team.armour]
    pin(outcome, dict.fromkeys(soft), RULE)
    end_assault(outcome, "fall_back", RULE)


FIRE = Step(_open, {Fire: _declare, Done: _declare}, _everyone, _choices)
FIRE_DICE = rolling(_corrected, _roll)
BANZAI = Step(_try_again, {Roll: roll_test, Done: _give_up}, lambda _: Roll(), lambda _: [Roll(), Done()])
