"""One Motivation test, whatever it is for, with any re-roll and any sacrifice that may follow it."""

from typing import NamedTuple

from afteraction.model.commands import Done, Roll, Sacrifice
from afteraction.model.decision import Due, Purpose
from afteraction.model.events import MotivationTested, RetryOffered
from afteraction.model.phases import Phase
from afteraction.model.special import specials
from afteraction.model.special.hooks import Test
from afteraction.model.state import Nerve, State
from afteraction.model.teams import MOTIVATION, Team
from afteraction.rules.dice import asked_again, passes, rolling, throw
from afteraction.rules.losses import destroy
from afteraction.rules.outcome import Outcome

RE_ROLL = "motivation.re-roll"

_TESTS: dict[Phase, tuple[Test, Purpose, str]] = {
    "TankTerror": ("terror", "terror", "terror.test"),
    "DefensiveFire": ("banzai", "banzai", "fire.fall-back"),
    "Motivation": ("counterattack", "motivation", "motivation.test"),
    "Morale": ("morale", "morale", "morale.test"),
}


class Offer(NamedTuple):
    holder: Team
    rule: str
    victims: list[Team]


def die_for(state: State, name: str, platoons: tuple[str, ...], rule: str | None = None) -> Due:
    serves = tuple((platoon, MOTIVATION[state.scenario.platoon[platoon].motivation]) for platoon in platoons)
    return Due(name, min((needs for _, needs in serves), default=1), serves=serves, rule=rule)


def take_test(outcome: Outcome, die: Due) -> Nerve | None:
    """The result, or None if something has been asked first. Its phase calls this again after each answer."""
    state, (test, purpose, _) = outcome.state, _TESTS[outcome.state.phase]
    nerve = state.nerve
    if nerve and not nerve.retries and re_rolls(state, nerve.failed, test):
        outcome.emit(RetryOffered(nerve.failed, RE_ROLL))
        nerve = outcome.state.nerve
    if nerve and nerve.owed:
        die = die_for(state, die.name, nerve.retries[-1].platoons, nerve.retries[-1].rule)
    if nerve is None or nerve.owed:
        outcome.ask("roll", state.scenario.platoon[die.serves[0][0]].side, purpose, [die])
    elif waiting := offers(state):
        outcome.ask("sacrifice", state.scenario.side_of[waiting[0].holder.id])
    else:
        return nerve
    return None


def _present(state: State, platoons: tuple[str, ...]) -> list[Team]:
    return [team for team in state.teams if team.platoon in platoons and team.living and team.id not in state.full.left]


def re_rolls(state: State, failed: tuple[str, ...], test: Test) -> bool:
    teams = _present(state, failed) if state.scenario.options.re_rolls else []
    return any(special.re_rolls(state, team, test) for team in teams for special in specials(state, team))


def offers(state: State) -> list[Offer]:
    """The sacrifices that could buy a failed platoon one more die. The first is the one now on offer."""
    if not (state.nerve and state.scenario.options.special_rules):
        return []
    spent = {platoon for retry in state.nerve.retries if retry.rule != RE_ROLL for platoon in retry.platoons}
    return [
        Offer(team, special.id, victims)
        for team in _present(state, tuple(platoon for platoon in state.nerve.failed if platoon not in spent))
        for special in specials(state, team)
        if (victims := special.victims(state, team, _TESTS[state.phase][0]))
    ]


def roll_test(outcome: Outcome, roll: Roll) -> None:
    state, (test, _, rule) = outcome.state, _TESTS[outcome.state.phase]
    assert state.decision
    rule, before = state.decision.dice[0].rule or rule, state.nerve or Nerve((), ())
    (thrown,) = throw(outcome, rule, roll)
    results = dict.fromkeys(before.passed, True) | dict.fromkeys(before.failed, False)
    results |= {platoon: passes(thrown.face, needs) for platoon, needs in thrown.die.serves}
    order = [platoon for platoon in state.scenario.platoon if platoon in results]
    passed, failed = (tuple(name for name in order if results[name] == won) for won in (True, False))
    outcome.emit(MotivationTested(passed, failed, rule, test))
    if before.owed and (name := before.retries[-1].holder) and isinstance(thrown.face, int):
        holder = state.team(name)
        if holder.living and any(one.id == rule and one.mutinies(thrown.face) for one in specials(state, holder)):
            destroy(outcome, holder, rule)


def sacrifice(outcome: Outcome, command: Sacrifice) -> None:
    victim, waiting = outcome.state.team(command.team), offers(outcome.state)
    own = [offer for offer in waiting if offer.holder.platoon == victim.platoon]
    offer = next((offer for offer in own if victim in offer.victims), (own or waiting)[0])
    if victim not in offer.victims:
        report = outcome.breach if own and victim.living else outcome.unclear
        report(offer.rule, "no-victim", team=victim.id, teams=tuple(team.id for team in offer.victims))
    destroy(outcome, victim, offer.rule)
    outcome.emit(RetryOffered((victim.platoon,), offer.rule, offer.holder.id))


def decline_sacrifice(outcome: Outcome, _: Done) -> None:
    """Where a correction of the table has taken the offer away, it is declined for every platoon."""
    state = outcome.state
    assert state.nerve
    if waiting := offers(state):
        outcome.emit(RetryOffered((waiting[0].holder.platoon,), waiting[0].rule, waiting[0].holder.id, declined=True))
    else:
        outcome.emit(RetryOffered(state.nerve.failed, "table.correct", declined=True))


NERVE = rolling(asked_again, roll_test)
