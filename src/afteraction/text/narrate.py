"""Each event in plain words. Sentences are made here, on display, and never stored."""

from collections.abc import Callable, Iterable
from typing import Any

from afteraction.game.history import Moment
from afteraction.model import events as e
from afteraction.model.errors import LogDamaged
from afteraction.model.finding import Finding
from afteraction.model.language import mark, printable, say, say_count
from afteraction.model.state import State
from afteraction.model.units import show
from afteraction.rules.registry import rule_set_of
from afteraction.text import narrate_full
from afteraction.text.phrases import PHASES, STATUSES, counted, dice_words, listed, person, place, weapon_name

_DICE = {
    "table": mark("Dice are typed in from the table, or drawn at random."),
    "seeded": mark("Dice come from the seed “{seed}”."),
    "sealed": mark("Dice are sealed under the hash {seal}."),
}
_ROLLS = {
    "hit": mark("{side} rolls to hit: {dice}."),
    "save": mark("{side} rolls saves: {dice}."),
    "terror": mark("{side} tests for Tank Terror: {dice}."),
    "bog": mark("{side} tests for bogging: {dice}."),
    "fire": mark("{side} rolls Defensive Fire: {dice}."),
    "second-save": mark("{side} rolls a second save: {dice}."),
    "banzai": mark("{side} tests Motivation to charge again: {dice}."),
    "morale": mark("{side} tests morale: {dice}."),
    "firepower": mark("{side} tests Firepower: {dice}."),
    "crew": mark("{side} tests Motivation for crews Bailed Out again: {dice}."),
    "motivation": mark("{side} tests Motivation: {dice}."),
}


def narrate(moment: Moment) -> list[str]:
    """The sentences for one event; none for mere bookkeeping. Escape codes in users' text are spelt out."""
    try:
        return [printable(line) for line in _TELL[type(moment.event)](moment.event, moment.state)]
    except (LookupError, TypeError, ValueError):
        raise LogDamaged(moment.seq, "its event does not fit the assault so far") from None


def _far(distance: int, state: State) -> str:
    return show(distance, state.scenario.units)


def _silent(_: object, __: State) -> Iterable[str]:
    return ()


def _started(event: e.Started, _: State) -> Iterable[str]:
    scenario, dice = event.scenario, event.dice
    one, other = scenario.sides
    sides = say("{one} against {other}, under the rules {rules}.", one=one, other=other, rules=scenario.rules)
    yield f"{scenario.title}. {sides}" if scenario.title else sides
    yield say(_DICE[dice.mode], seed=dice.seed, seal=dice.seal)
    if event.parent:
        yield say(
            "This is a what-if, from seq {seq} of another log ({hash}).", seq=event.parent.seq, hash=event.parent.hash
        )


def _round_began(event: e.RoundBegan, _: State) -> Iterable[str]:
    first, later = (
        mark("Round 1: {side} assaults with {platoons}."),
        mark("Round {round}: {side} counterattacks with {platoons}."),
    )
    later = mark("Round {round}: {side} breaks through with {platoons}.") if event.breakthrough else later
    yield say(first if event.round == 1 else later, round=event.round, side=event.side, platoons=listed(event.platoons))


def _charge_opened(event: e.ChargeOpened, _: State) -> Iterable[str]:
    yield say("Assaulting: {teams}.", teams=listed(event.assaulting))
    if event.non_assaulting:
        yield say("Non-assaulting, for having shot elsewhere: {teams}.", teams=listed(event.non_assaulting))
    if event.unable:
        yield say(
            "Non-assaulting, as unarmoured vehicles, Independent or Pinned Down: {teams}.", teams=listed(event.unable)
        )
    if event.markers:
        yield say("No living enemy is in reach, so markers count as enemies.")


def _charged(event: e.TeamCharged, state: State) -> Iterable[str]:
    facts = {
        "team": event.team,
        "enemy": event.enemy,
        "length": _far(event.length, state),
        "gap": _far(event.gap, state),
    }
    if not event.length:
        yield say("{team} stays where it is, {gap} from {enemy}.", **facts)
    elif event.enemy in event.contacts and event.gap > state.scenario.options.tolerance + 10:
        yield say("{team} charges {length} into contact with {enemy}, {gap} away across the wall.", **facts)
    elif event.contacts:
        yield say("{team} charges {length} into contact with {contacts}.", **facts, contacts=listed(event.contacts))
    else:
        yield say("{team} moves {length} towards {enemy}, and ends {gap} from it.", **facts)


def _charge_closed(event: e.ChargeClosed, state: State) -> Iterable[str]:
    yield say("Defending, within {limit}: {teams}.", limit=_far(event.limit, state), teams=listed(event.defending))


def _ranges(event: e.RangesMeasured, state: State) -> Iterable[str]:
    limit = _far(event.limit, state)
    beyond = [
        f"{found.team} ({_far(found.distance, state)})" for found in event.ranges if not found.within(event.limit)
    ]
    if beyond:
        yield say("More than {limit} from a Defending team, so no die: {teams}.", limit=limit, teams=listed(beyond))
    yield from narrate_full.bans(event.barred, state)
    if len(beyond) == len(event.ranges):
        yield say("Nobody rolls to hit.")


def _rolled(event: e.DiceRolled, _: State) -> Iterable[str]:
    yield say(_ROLLS[event.purpose], side=event.side, dice=dice_words(event))


def _scored(event: e.HitsScored, _: State) -> Iterable[str]:
    if event.scorers:
        yield say_count(
            "{count} hit, by {teams}.", "{count} hits, by {teams}.", len(event.scorers), teams=counted(event.scorers)
        )
    else:
        yield say("No hits.")


def _allocated(event: e.HitsAllocated, state: State) -> Iterable[str]:
    for hit in event.hits:
        facts = {"target": hit.other, "scorer": hit.team, "distance": _far(hit.distance, state)}
        yield say("{target} takes the hit from {scorer}, at {distance}.", **facts)


def _weapons(event: e.WeaponsChosen, state: State) -> Iterable[str]:
    for hit, weapon in zip(state.hits, event.weapons, strict=True):
        if weapon:
            facts = {
                "team": hit.scorer,
                "weapon": weapon_name(weapon.name),
                "rating": weapon.anti_tank,
                "target": hit.target,
            }
            yield say("{team} uses its {weapon} (Anti-tank {rating}) on the Side armour of {target}.", **facts)
    if not any(event.weapons):
        yield say("No gun uses its Anti-tank.")


def _resolved(event: e.HitsResolved, state: State) -> Iterable[str]:
    if event.rule == "save.none":
        yield say("No save is allowed for {teams}.", teams=listed(dict.fromkeys(hit.target for hit in state.hits)))


def _destroyed(event: e.TeamDestroyed, state: State) -> Iterable[str]:
    if found := event.caught:
        facts = {"team": event.team, "enemy": found.other, "distance": _far(found.distance, state)}
        yield say("{team} is still only {distance} from {enemy}, and is Destroyed.", **facts)
    elif event.rule in narrate_full.DEATHS:
        yield say(narrate_full.DEATHS[event.rule], team=event.team)
    elif event.status == "wrecked":
        yield say("{team} is Destroyed, and stays as a wreck.", team=event.team)
    else:
        yield say("{team} is Destroyed, and removed.", team=event.team)


def _win_checked(event: e.WinChecked, state: State) -> Iterable[str]:
    if found := event.nearest:
        facts = {"team": found.team, "enemy": found.other, "distance": _far(found.distance, state)}
        beyond = mark("The nearest Defending team, {team}, is {distance} from {enemy}: beyond {limit}.")
        near = mark("{team} is {distance} from {enemy}, within {limit}, so the assault is not yet won.")
        yield say(beyond if event.won else near, **facts, limit=_far(event.limit, state))
    else:
        yield say("No Defending team is left to fight.")
    if event.ignored:
        yield say("Not counted, as disabled or a Transport: {teams}.", teams=listed(event.ignored))


def _tested(event: e.MotivationTested, _: State) -> Iterable[str]:
    if event.rule == "motivation.no-hits":
        yield say("No hit was scored and no Tank team is Assaulting, so no test is needed.")
        return
    if event.passed:
        yield say("Passed: {platoons}.", platoons=listed(event.passed))
    if event.failed:
        yield say("Failed: {platoons}.", platoons=listed(event.failed))


def _responded(event: e.Responded, _: State) -> Iterable[str]:
    if event.counterattacking:
        yield say("Counterattacking: {platoons}.", platoons=listed(event.counterattacking))
    if event.breaking_off:
        yield say("Breaking off: {platoons}.", platoons=listed(event.breaking_off))
    if event.leaving:
        yield say("Breaking off, as Independent teams: {teams}.", teams=listed(event.leaving))


def _moved(event: e.TeamMoved, state: State) -> Iterable[str]:
    forwards, back = mark("{team} consolidates {length}, to {at}."), mark("{team} falls back {length}, to {at}.")
    at = place(event.base.centre, state.scenario.units)
    yield say(
        forwards if event.rule == "consolidate.move" else back, team=event.team, length=_far(event.length, state), at=at
    )


def _ended(event: e.AssaultEnded, state: State) -> Iterable[str]:
    if (found := event.shortfall) and found.distance > 0:
        facts = {"team": found.team, "enemy": found.other, "distance": _far(found.distance, state)}
        yield say("Nobody can reach the enemy: at best, {team} falls {distance} short of {enemy}.", **facts)
    elif event.rule == "charge.launch":
        yield say("Nobody can reach the enemy.")
    elif event.rule == "counterattack.swap":
        yield say("The limit on rounds has been reached.")
    elif event.rule in narrate_full.ENDINGS:
        yield say(narrate_full.ENDINGS[event.rule])
    if event.winner:
        yield say("The assault is over, won by {side}.", side=event.winner)
    else:
        yield say("The assault is over, with no winner.")


def _findings(findings: Iterable[Finding], state: State) -> Iterable[str]:
    rule_set = rule_set_of(state.scenario)
    for finding in findings:
        yield f"{rule_set.message(finding, state.scenario.units)} [{rule_set.catalogue[finding.rule].citation()}]"


def _ruled(event: e.RulingMade, state: State) -> Iterable[str]:
    bare, reasoned = mark("Ruling by {by}."), mark("Ruling by {by}: “{reason}”.")
    yield say(reasoned if event.reason else bare, by=person(event.by), reason=event.reason)
    yield from (say("It lets this breach stand: {breach}", breach=line) for line in _findings(event.findings, state))


def _stood(event: e.BreachStood, state: State) -> Iterable[str]:
    return (say("Breach, left standing: {breach}", breach=line) for line in _findings(event.findings, state))


def _jump(template: str) -> Callable[[Any, State], Iterable[str]]:
    return lambda event, state: [say(template, seq=event.to, round=state.round, phase=say(PHASES[state.phase]))]


def _plainly(template: str) -> Callable[[Any, State], Iterable[str]]:
    """A sentence made of the event's own fields."""
    return lambda event, _: [say(template, **{name: getattr(event, name) for name in event.__struct_fields__})]


_TELL: dict[type, Callable[[Any, State], Iterable[str]]] = {
    **narrate_full.TELL,
    e.Started: _started,
    e.PhaseEntered: _silent,
    e.Asked: _silent,
    e.RoundBegan: _round_began,
    e.ChargeOpened: _charge_opened,
    e.TeamHeld: _plainly(mark("{team} is held back.")),
    e.TeamCharged: _charged,
    e.ChargeClosed: _charge_closed,
    e.RangesMeasured: _ranges,
    e.DiceRolled: _rolled,
    e.HitsScored: _scored,
    e.HitsAllocated: _allocated,
    e.WeaponsChosen: _weapons,
    e.HitsResolved: _resolved,
    e.TeamBailedOut: _plainly(mark("{team} is Bailed Out.")),
    e.TeamDestroyed: _destroyed,
    e.PositionTaken: _plainly(mark("{team} takes the place of {enemy}.")),
    e.WinChecked: _win_checked,
    e.AssaultWon: _plainly(mark("{side} wins the assault.")),
    e.PlatoonPinned: _plainly(mark("The platoon {platoon} is Pinned Down.")),
    e.MotivationTested: _tested,
    e.Responded: _responded,
    e.TeamMoved: _moved,
    e.PlatoonBrokeOff: _plainly(mark("The platoon {platoon} has broken off.")),
    e.AssaultEnded: _ended,
    e.TeamPlaced: lambda event, state: [
        say("{team} is put at {at}.", team=event.team, at=place(event.base.centre, state.scenario.units))
    ],
    e.StatusSet: lambda event, _: [
        say("{team} is now: {status}.", team=event.team, status=say(STATUSES[event.status]))
    ],
    e.RulingMade: _ruled,
    e.BreachStood: _stood,
    e.AnswerAssumed: _plainly(mark("Assumed, as nobody gave this `{decision}` answer:")),
    e.Undone: _jump(mark("Undo: back to seq {seq} (round {round}, {phase}).")),
    e.Redone: _jump(mark("Redo: on to seq {seq} (round {round}, {phase}).")),
    e.Switched: _jump(mark("Switch: over to seq {seq} (round {round}, {phase}).")),
    e.Proposed: _plainly(mark("{side} asks to go to seq {to}.")),
    e.Noted: _plainly(mark("Note on seq {about}: {text}")),
    e.PhraseAdded: _plainly(mark("{side} adds a phrase to the dice: “{text}”.")),
    e.SeedRevealed: _plainly(mark("The secret of the dice is revealed: {secret}.")),
}
