"""Fold one event into the state. No rule lives here, so no change of rule can break an old log."""

from collections.abc import Callable
from typing import Any, get_args

from msgspec.structs import replace

from afteraction.model import events as e
from afteraction.model.state import Hit, State
from afteraction.model.teams import Team


def evolve(state: State, event: e.PlayEvent) -> State:
    """Pure. The state after an event of play."""
    return _FOLDS.get(type(event), _unchanged)(state, event)


def fold(state: State, event: e.Event) -> State:
    """`evolve` for an event from a file: KeyError if it is no event of play."""
    return _FOLDS[type(event)](state, event)


def _unchanged(state: State, _: object) -> State:
    return state


def _with(state: State, name: str, **changes: Any) -> tuple[Team, ...]:
    teams = list(state.teams)
    index = state.scenario.index[name]
    teams[index] = replace(teams[index], **changes)
    return tuple(teams)


def _round_began(state: State, event: e.RoundBegan) -> State:
    return State(
        state.scenario,
        state.teams,
        state.pinned,
        state.broken_off,
        state.winner,
        event.round,
        state.phase,
        event.side,
        platoons=event.platoons,
        taking_part=event.teams,
    )


def _moved(state: State, event: e.TeamCharged | e.TeamMoved) -> State:
    teams = _with(state, event.team, base=event.base, facing=event.facing)
    return replace(state, teams=teams, moved=(*state.moved, event.team))


def _position_taken(state: State, event: e.PositionTaken) -> State:
    vacated = tuple(name for name in state.vacated if name != event.enemy)
    teams = _with(state, event.team, base=event.base)
    return replace(state, teams=teams, moved=(*state.moved, event.team), vacated=vacated)


def _destroyed(state: State, event: e.TeamDestroyed) -> State:
    vacated = (*state.vacated, event.team) if event.status == "removed" else state.vacated
    return replace(state, teams=_with(state, event.team, status=event.status), vacated=vacated)


def _dice_rolled(state: State, event: e.DiceRolled) -> State:
    return replace(state, rolled=(*state.rolled, *[(event.purpose, thrown.die.key) for thrown in event.dice]))


def _weapons_chosen(state: State, event: e.WeaponsChosen) -> State:
    pairs = zip(state.hits, event.weapons, strict=True)
    return replace(state, hits=tuple([Hit(hit.scorer, hit.target, weapon) for hit, weapon in pairs]))


def _hits_resolved(state: State, event: e.HitsResolved) -> State:
    pairs = zip(state.hits, event.effects, strict=True)
    return replace(state, hits=tuple([Hit(hit.scorer, hit.target, hit.weapon, effect) for hit, effect in pairs]))


_FOLDS: dict[type, Callable[[State, Any], State]] = {
    **dict.fromkeys(get_args(e.PlayEvent), _unchanged),
    e.PhaseEntered: lambda s, event: replace(s, phase=event.phase, decision=None, moved=()),
    e.Asked: lambda s, event: replace(s, decision=event.decision),
    e.RoundBegan: _round_began,
    e.ChargeOpened: lambda s, event: replace(s, assaulting=event.assaulting, markers=event.markers),
    e.TeamHeld: lambda s, event: replace(s, held=(*s.held, event.team)),
    e.TeamCharged: _moved,
    e.ChargeClosed: lambda s, event: replace(s, defending=event.defending),
    e.DiceRolled: _dice_rolled,
    e.HitsScored: lambda s, event: replace(s, hits=tuple(map(Hit, event.scorers))),
    e.HitsAllocated: lambda s, event: replace(s, hits=tuple([Hit(hit.team, hit.other) for hit in event.hits])),
    e.WeaponsChosen: _weapons_chosen,
    e.HitsResolved: _hits_resolved,
    e.TeamBailedOut: lambda s, event: replace(s, teams=_with(s, event.team, status="bailed")),
    e.TeamDestroyed: _destroyed,
    e.PositionTaken: _position_taken,
    e.AssaultWon: lambda s, event: replace(s, winner=event.side),
    e.PlatoonPinned: lambda s, event: replace(s, pinned=(*s.pinned, event.platoon)),
    e.MotivationTested: lambda s, event: replace(s, passed=event.passed),
    e.Responded: lambda s, event: replace(s, counterattacking=event.counterattacking, breaking_off=event.breaking_off),
    e.TeamMoved: _moved,
    e.PlatoonBrokeOff: lambda s, event: replace(s, broken_off=(*s.broken_off, event.platoon)),
    e.TeamPlaced: lambda s, event: replace(s, teams=_with(s, event.team, base=event.base, facing=event.facing)),
    e.StatusSet: lambda s, event: replace(s, teams=_with(s, event.team, status=event.status, marker=False)),
}
