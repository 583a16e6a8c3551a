"""Motivation: the test, and the choice between counterattacking and breaking off."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import Any

from msgspec.structs import replace

from afteraction.geometry.measure import within
from afteraction.model.breach import Finding
from afteraction.model.commands import Answer, BreakOff, Counterattack, Done, Roll, Sacrifice
from afteraction.model.decision import Due
from afteraction.model.events import AssaultWon, MotivationTested, Responded, TeamDestroyed
from afteraction.model.evolve import evolve
from afteraction.model.state import State
from afteraction.model.teams import MOTIVATION, Team
from afteraction.rules.check_win import holds_ground
from afteraction.rules.full.launch import sits_out
from afteraction.rules.full.stalemate import stalemate
from afteraction.rules.full.targets import Bans, restricted, too_hard
from afteraction.rules.nerve import decline_sacrifice, offers, roll_test, sacrifice, take_test
from afteraction.rules.outcome import Outcome, Step
from afteraction.rules.ranges import any_within, closest_pair, contacts, nearest, those_within
from afteraction.rules.saves import best_harm

LISTED_COUNTERATTACKS = 16
MUST, INDEPENDENT = "motivation.must-break-off", "motivation.independent"


def die_is_due(hits: int, tanks_assaulting: bool) -> bool:
    return hits > 0 or tanks_assaulting


def shared_die(state: State) -> Due:
    platoon = state.scenario.platoon
    serves = tuple((name, MOTIVATION[platoon[name].motivation]) for name in state.defending_platoons())
    return Due(state.other_side, min((needs for _, needs in serves), default=1), serves=serves)


def _open_test(outcome: Outcome) -> None:
    state = outcome.state
    tanks = any(team.kind == "tank" for team in state.engaged_teams())
    if not state.nerve and not (die_is_due(len(state.hits), tanks) and state.defending_platoons()):
        outcome.emit(MotivationTested(state.defending_platoons(), (), "motivation.no-hits"))
    if take_test(outcome, shared_die(state)):
        _open_response(outcome)


def _open_response(outcome: Outcome) -> None:
    outcome.ask("respond", outcome.state.other_side)


def _roll_needlessly(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    if any(purpose == "motivation" for purpose, _ in state.rolled):
        outcome.unclear("sequence", "out-of-turn", move="roll", decision="respond", side=state.other_side)
    outcome.breach("motivation.no-hits", "needless-test")
    outcome.ask("roll", state.other_side, "motivation", [shared_die(state)])
    roll_test(outcome, roll)


def _fighters(state: State, platoons: Sequence[str]) -> list[Team]:
    teams = [team for team in state.defending_teams() if team.platoon in platoons and holds_ground(team)]
    return [team for team in teams if not (_always_leaves(state, team) or sits_out(state, team))]


def _always_leaves(state: State, team: Team) -> bool:
    return team.keeps_out and bool(state.scenario.options.independent_teams)


def _fault(state: State, platoon: str) -> Finding | None:
    """Why a platoon may not counterattack."""
    if state.passed is not None and platoon not in state.passed:
        needs = MOTIVATION[state.scenario.platoon[platoon].motivation]
        return Finding("motivation.test", "failed", {"platoon": platoon, "needs": needs})
    soft = [t for t in state.teams if t.platoon == platoon and t.kind == "tank" and not t.armour and t.living]
    closest = closest_pair(soft, state.fighters(state.side)) if soft else None
    if closest and within(closest.distance, 4 * state.scenario.inch):
        return Finding(MUST, "unarmoured", {"platoon": platoon, "team": closest.team, "distance": closest.distance})
    if _fighters(state, [platoon]):
        return None
    alone = any(team.platoon == platoon and _always_leaves(state, team) for team in state.defending_teams())
    return Finding(INDEPENDENT if alone else MUST, "nobody-to-fight", {"platoon": platoon})


def _may(state: State) -> tuple[str, ...]:
    return tuple(platoon for platoon in state.defending_platoons() if not _fault(state, platoon))


def _close_enough(state: State, platoons: Sequence[str]) -> bool:
    assaulting = state.engaged_teams()
    return any(any_within(team.base, assaulting, 4 * state.scenario.inch) for team in _fighters(state, platoons))


def _counterattack(outcome: Outcome, command: Counterattack) -> None:
    state = outcome.state
    defending = state.defending_platoons()
    for name in command.platoons:
        if name not in defending:
            outcome.unclear("defend.who", "not-a-defender", platoon=name)
    named = tuple(name for name in defending if name in command.platoons) or _may(state) or defending
    if state.passed is None:
        outcome.breach("motivation.test", "untested")
    outcome.findings += [fault for name in named if (fault := _fault(state, name))]
    if not any(team.working and team.platoon in named for team in state.defending_teams()):
        outcome.unclear(MUST, "too-distant", platoons=named, limit=4 * state.scenario.inch)
    if not _close_enough(state, named) and all(finding.rule not in (MUST, INDEPENDENT) for finding in outcome.findings):
        outcome.breach(MUST, "too-distant", platoons=named, limit=4 * state.scenario.inch)
    outcome.resolved = Counterattack(named)
    _respond(outcome, named)


def _respond(outcome: Outcome, counterattacking: tuple[str, ...]) -> None:
    leaving = tuple(name for name in outcome.state.defending_platoons() if name not in counterattacking)
    state = outcome.state
    staying = [team for team in state.defending_teams() if team.platoon in counterattacking]
    alone = tuple(team.id for team in staying if _always_leaves(state, team))
    outcome.emit(Responded(counterattacking, leaving, "motivation.test", alone))
    if not counterattacking:
        outcome.emit(AssaultWon(outcome.state.side, "break-off.capture"))
    outcome.fire("break_off" if leaving or alone or not counterattacking else "counterattack")


def _break_off(outcome: Outcome, _: BreakOff) -> None:
    _respond(outcome, ())


def _default(state: State) -> Answer:
    """Counterattack whenever some team could hurt the enemy."""
    platoons, scenario = _may(state), state.scenario
    if _close_enough(state, platoons):
        enemies, fighters = state.fighters(state.side), _fighters(state, platoons)
        for team in fighters:
            stays = team.is_gun or contacts(scenario, team, enemies)
            close = those_within(team.base, enemies, (2 if stays else 6) * scenario.inch)
            # A team that cannot move is no threat to those whom it may not hit from where it stands.
            banned = Bans(state, [team]).on if stays and restricted(state) else partial(too_hard, state)
            if any(best_harm(team, enemy, scenario.options) and not banned(team, enemy) for _, enemy in close):
                return BreakOff() if stalemate(state, fighters, platoons) else Counterattack(platoons)
    return BreakOff()


def _choices(state: State) -> Iterator[Answer]:
    may = _may(state)
    if _close_enough(state, may):
        subsets = (subset for size in range(len(may), 0, -1) for subset in combinations(may, size))
        yield from (Counterattack(s) for s in islice(subsets, LISTED_COUNTERATTACKS) if _close_enough(state, s))
    yield BreakOff()


def _default_sacrifice(state: State) -> Answer:
    """The team that is least use in the fight, if passing would then be worth anything."""
    offer, enemies = offers(state)[0], state.fighters(state.side)

    def worth(team: Team) -> tuple[int, int]:
        found = nearest(team, enemies)
        return team.tank_assault + 2 * team.is_gun, -found.distance if found else 0

    victim = min(offer.victims, key=worth)
    if state.phase == "Morale":
        return Sacrifice(victim.id)
    after = replace(evolve(state, TeamDestroyed(victim.id, "removed", offer.rule)), passed=(victim.platoon,))
    return Sacrifice(victim.id) if isinstance(_default(after), Counterattack) else Done()


def _responding(answer: Callable[[Outcome, Any], None]) -> Callable[[Outcome, Any], None]:
    """To counterattack or break off declines a sacrifice, if it is for that test."""

    def respond(outcome: Outcome, command: Counterattack | BreakOff) -> None:
        decision, move = outcome.state.decision, str(command.__struct_config__.tag)
        if decision and outcome.state.phase != "Motivation":
            outcome.unclear("sequence", "out-of-turn", move=move, decision=decision.kind, side=decision.side)
        answer(outcome, command)

    return respond


SACRIFICE = Step(
    lambda outcome: None if offers(outcome.state) else decline_sacrifice(outcome, Done()),
    {
        Sacrifice: sacrifice,
        Done: decline_sacrifice,
        Counterattack: _responding(_counterattack),
        BreakOff: _responding(_break_off),
    },
    _default_sacrifice,
    lambda state: [*(Sacrifice(team.id) for team in offers(state)[0].victims), Done()],
)
MOTIVATION_TEST = Step(
    _open_test,
    {Roll: roll_test, Counterattack: _counterattack, BreakOff: _break_off},
    lambda _: Roll(),
    lambda _: [Roll(), BreakOff()],
)
RESPOND = Step(
    _open_response, {Roll: _roll_needlessly, Counterattack: _counterattack, BreakOff: _break_off}, _default, _choices
)
