"""RollToHit."""

from afteraction.geometry.measure import nearest_first, within
from afteraction.model.breach import Fact
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import Barred, HitsScored, Range, RangesMeasured
from afteraction.model.special import specials
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team
from afteraction.rules.dice import deal, record, rolling
from afteraction.rules.full.bog import roll_before_fighting
from afteraction.rules.full.targets import Bans, restricted
from afteraction.rules.losses import destroy
from afteraction.rules.outcome import Outcome, Unclear
from afteraction.rules.ranges import nearest, those_within


def could_roll(state: State) -> list[Team]:
    return [team for team in state.assaulting_teams() if team.kind != "transport" and team.id not in state.held]


def ranges(state: State) -> tuple[Range, ...]:
    return _measure(state)[0]


def _measure(state: State) -> tuple[tuple[Range, ...], tuple[Barred, ...]]:
    """Each team's range to the nearest that it may hit, and the teams that are close enough but may hit nobody."""
    defending, limit = state.defending_teams(), 2 * state.scenario.inch
    if not restricted(state):
        return tuple(found for team in could_roll(state) if (found := nearest(team, defending))), ()
    measured, barred, bans = [], [], Bans(state, could_roll(state))
    for team in could_roll(state):
        close = [enemy for _, enemy in nearest_first(those_within(team.base, defending, limit))]
        allowed = [enemy for enemy in close if not bans.on(team, enemy)]
        if close and not allowed and (ban := bans.on(team, close[0])):
            barred.append(ban)
        elif found := nearest(team, allowed or defending):
            measured.append(found)
    return tuple(measured), tuple(barred)


def _die(state: State, team: Team) -> Due:
    for special in specials(state, team):
        if needs := special.hit_score(state, team):
            return Due(team.id, needs, rule=special.id)
    return Due(team.id, SKILL[state.platoon_of(team).skill])


def _open(outcome: Outcome) -> None:
    state, limit = outcome.state, 2 * outcome.state.scenario.inch
    measured, barred = _measure(state)
    rollers = state.named(found.team for found in measured if within(found.distance, limit))
    if roll_before_fighting(outcome, rollers):
        return
    outcome.emit(RangesMeasured(measured, limit, "hit.who", barred))
    if rollers:
        outcome.ask("roll", state.side, "hit", [_die(state, team) for team in rollers])
    else:
        outcome.fire("score_hits")


def _who(state: State, due: tuple[Due, ...]) -> dict[str, Fact]:
    limit = 2 * state.scenario.inch
    others = {found.team: found.distance for found in ranges(state) if not within(found.distance, limit)}
    return {"teams": tuple(die.name for die in due), "others": others, "limit": limit}


def _roll(outcome: Outcome, roll: Roll) -> None:
    state = outcome.state
    assert state.decision
    due, index = state.decision.dice, state.scenario.index
    faces, spare, even = deal(due, roll)
    barred = {ban.team: ban for ban in _measure(state)[1]} if spare or not even else {}
    if not even:
        outcome.breach("hit.who", "hit-dice", due=len(due), given=len(roll.dice), **_who(state, due))
        for ban in barred.values() if len(roll.dice) > len(due) else ():
            outcome.breach(ban.rule, ban.reason, team=ban.team)
        raise Unclear
    dice = [(die, face) for die, face in zip(due, faces, strict=True) if face]
    for name, face in spare:
        could = state.scenario.side_of.get(name) == state.side and state.team(name).living
        if name in barred:
            outcome.breach(barred[name].rule, barred[name].reason, team=name)
        else:
            (outcome.breach if could else outcome.unclear)("hit.who", "may-not-roll", team=name, **_who(state, due))
        dice.append((_die(state, state.team(name)), face))
    if missing := tuple(die.name for die, face in zip(due, faces, strict=True) if not face):
        outcome.breach("hit.who", "did-not-roll", teams=missing)
    dice.sort(key=lambda pair: index[pair[0].name])
    thrown = record(outcome, "hit.skill", "hit", state.side, dice, roll.drawn)
    outcome.emit(HitsScored(tuple(one.die.name for one in thrown if one.result == "pass"), "hit.skill"))
    for one in thrown if state.scenario.options.special_rules else ():
        team = outcome.state.team(one.die.name)
        for special in specials(state, team) if team.living and isinstance(one.face, int) else ():
            if special.backfires(state, team, int(one.face)):
                destroy(outcome, team, special.id)
                break
    outcome.fire("score_hits")


ROLL_TO_HIT = rolling(_open, _roll)
