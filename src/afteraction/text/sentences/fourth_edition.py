"""Sentences for the events that mean something else under a rule of the 4th edition."""

from collections.abc import Iterable

from afteraction.model import events as e
from afteraction.model.language import mark, say
from afteraction.model.state import State
from afteraction.text.phrases import dice_words, weapon_name
from afteraction.text.sentences import hits, outcome
from afteraction.text.sentences.teller import Teller, bans, between, far, where


def _charge_opened(event: e.ChargeOpened, state: State) -> Iterable[str]:
    if event.unable:
        yield say(
            "Not Assaulting, having Dashed or begun Pinned Down: {teams}.", teams=state.names.team.listed(event.unable)
        )


def _into_the_second_rank(event: e.TeamCharged, state: State) -> Iterable[str]:
    yield say(
        "{team} charges {length} into the second rank, and so is in contact with {contacts}.",
        team=state.names.team(event.team),
        length=far(event.length, state),
        contacts=state.names.team.listed(event.contacts),
    )


def _failed_to_cross(event: e.TeamMoved, state: State) -> Iterable[str]:
    yield say(
        "{team} fails to Cross, and stops at {at}.", team=state.names.team(event.team), at=where(event.base, state)
    )


def _charge_closed(event: e.ChargeClosed, state: State) -> Iterable[str]:
    teams = state.names.team
    if event.assaulting:
        yield say("In contact, and so Assaulting: {teams}.", teams=teams.listed(event.assaulting))
    if event.assaulting and state.round == 1:
        yield say(
            "Defending, within {limit}: {teams}.", limit=far(event.limit, state), teams=teams.listed(event.defending)
        )


def _fire_checked(event: e.FireChecked, _: State) -> Iterable[str]:
    if event.armour:
        yield say(
            "Vehicles Bailed Out or Destroyed: {count}, and it takes {needed} to stop armour.",
            count=event.lost,
            needed=event.needed,
        )
    else:
        yield say("Hits: {count}, and it takes {needed} to stop the platoon.", count=event.hits, needed=event.needed)
    enough = (event.lost if event.armour else event.hits) >= event.needed
    if event.rule == "v4.special.banzai":
        yield say("A Banzai charge is never turned back.")
    elif event.stopped and not enough:
        yield say("No working team is left in contact.")
    yield say("The charge is stopped.") if event.stopped else say("The charge goes in.")


def _fell_back(event: e.TeamMoved, state: State) -> Iterable[str]:
    facts = {"team": state.names.team(event.team), "length": far(event.length, state), "at": where(event.base, state)}
    yield say("{team} falls back {length}, to {at}.", **facts)


def _who_rolls(event: e.RangesMeasured, state: State) -> Iterable[str]:
    yield from bans(event.barred, state)
    if len(event.barred) == len(state.assaulting_teams()):
        yield say("Nobody rolls to hit.")


def _weapons(event: e.WeaponsChosen, state: State) -> Iterable[str]:
    for hit, weapon in zip(state.hits, event.weapons, strict=True):
        facts = {"team": state.names.team(hit.scorer), "target": state.names.team(hit.target)}
        if weapon:
            sentence = mark("{team} uses its {weapon} (Anti-tank {rating}) on {target}.")
            yield say(sentence, **facts, weapon=weapon_name(weapon.name), rating=weapon.anti_tank)
        elif state.team(hit.target).armour:
            yield say("{team} uses no weapon, and attacks the Top armour of {target}.", **facts)


def _resolved(event: e.HitsResolved, state: State) -> Iterable[str]:
    if not (state.decision and state.decision.dice):
        teams = state.names.team.listed(dict.fromkeys(hit.target for hit in state.hits))
        yield say("No save is allowed for {teams}.", teams=teams)
    yield from hits.TELLERS[e.HitsResolved](event, state)


def _whether_over(event: e.WinChecked, state: State) -> Iterable[str]:
    if event.nearest and not event.won and event.nearest.within(state.scenario.options.tolerance):
        yield say("{enemy} is in contact with {team}, so the assault is not over.", **between(event.nearest, state))
    elif event.nearest and not event.won:
        yield say(
            "{enemy} is {distance} from {team} and can still get at it, so the assault is not over.",
            **between(event.nearest, state),
        )
    elif event.nearest:
        yield say(
            "No team is in contact with a working enemy, or could charge one. "
            "The nearest, {team}, is {distance} from {enemy}.",
            **between(event.nearest, state),
        )
    elif any(team.working for team in state.defending_teams()):
        yield say("No team is in contact with a working enemy, and none may charge.")
    else:
        yield say("No Defending team is left to fight.")


def _counterattack_die(event: e.DiceRolled, state: State) -> Iterable[str]:
    yield say("{side} tests to Counterattack: {dice}.", side=event.side, dice=dice_words(event, state.names))


def _tested(event: e.MotivationTested, state: State) -> Iterable[str]:
    if event.passed:
        yield say("Passed: {platoons}.", platoons=state.names.platoon.listed(event.passed))
    if event.failed:
        yield say("Failed: {platoons}.", platoons=state.names.platoon.listed(event.failed))


def _ended(event: e.AssaultEnded, state: State) -> Iterable[str]:
    if event.rule == "v4.counterattack":
        yield say("The limit on rounds has been reached.")
    elif not (event.shortfall and event.shortfall.distance):
        yield say("No team is in contact.")
    yield from outcome.TELLERS[e.AssaultEnded](event, state)


TELLERS: dict[tuple[type, str], Teller] = {
    (e.ChargeOpened, "v4.charge.who"): _charge_opened,
    (e.TeamCharged, "v4.contact"): _into_the_second_rank,
    (e.TeamMoved, "v4.cross"): _failed_to_cross,
    (e.ChargeClosed, "v4.defend.who"): _charge_closed,
    (e.FireChecked, "v4.fire.fall-back"): _fire_checked,
    (e.FireChecked, "v4.special.banzai"): _fire_checked,
    (e.TeamMoved, "v4.fire.fall-back"): _fell_back,
    (e.RangesMeasured, "v4.hit"): _who_rolls,
    (e.WeaponsChosen, "v4.save"): _weapons,
    (e.HitsResolved, "v4.save"): _resolved,
    (e.WinChecked, "v4.over"): _whether_over,
    (e.DiceRolled, "v4.counterattack"): _counterattack_die,
    (e.DiceRolled, "v4.special.company-command"): _counterattack_die,
    (e.MotivationTested, "v4.counterattack"): _tested,
    (e.MotivationTested, "v4.special.company-command"): _tested,
    (e.AssaultEnded, "v4.charge.move"): _ended,
    (e.AssaultEnded, "v4.counterattack"): _ended,
}
"""By the type of an event and the rule that it cites."""
