"""Roll to Hit."""

from collections.abc import Sequence
from typing import NamedTuple

from afteraction.engine.play import DecisionPoint, NoClearEffect, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.measure import nearest_first
from afteraction.model.commands import Face, Roll
from afteraction.model.decision import Due
from afteraction.model.events import Barred, HitsScored, Range, RangesMeasured, Thrown
from afteraction.model.finding import Fact, Finding
from afteraction.model.language import mark
from afteraction.model.teams import SKILL, Team
from afteraction.rules.shared.counted_dice import HARM_DIFFERS, TARGETS_DIFFER, Differences, spelt_out
from afteraction.rules.shared.dice import Dealt, deal, read_dice, throw
from afteraction.rules.shared.ranges import nearest, those_within
from afteraction.rules.v3 import bunkers, passengers, ratings
from afteraction.rules.v3.anti_tank import usable_weapons
from afteraction.rules.v3.bogging import dice_before_fighting
from afteraction.rules.v3.ratings import skill_of
from afteraction.rules.v3.reach import could_roll, hand_to_hand
from afteraction.rules.v3.special.improvised_tank_assault import check_backfires
from afteraction.rules.v3.tank_assault import tank_assault_of
from afteraction.rules.v3.targets import Bans

WHO = Rule(
    "hit.who",
    "book",
    mark('Each Assaulting team within 2"/5 cm of a Defending team rolls one die, unless it is a Transport.'),
    name=mark("Who rolls to hit"),
)


class Ranges(NamedTuple):
    """Each team's range to the nearest that it may hit, and the teams that are close enough but may hit nobody."""

    measured: tuple[Range, ...]
    barred: tuple[Barred, ...]


def ranges_to_hit(table: Table) -> Ranges:
    teams = could_roll(table.state)
    defending = table.state.defending_teams()
    bans = Bans(table, teams)
    measured = []
    barred = []
    for team in teams:
        targets = defending
        if bans.possible and (close := nearest_first(those_within(team.base, defending, table.distance["hit"]))):
            targets = [enemy for _, enemy in close if not bans.on(team, enemy)]
            if not targets and (ban := bans.on(team, close[0][1])):
                barred.append(ban)
        if found := nearest(team, targets):
            measured.append(found)
    return Ranges(tuple(measured), tuple(barred))


def _open(play: Play) -> None:
    limit = play.distance["hit"]
    ranges = ranges_to_hit(play)
    fighters = play.state.named(found.team for found in ranges.measured if found.within(limit))
    if bogging_checks := dice_before_fighting(play, fighters):
        play.ask_for_dice(play.state.side, "bog", bogging_checks)
        return
    play.emit(RangesMeasured(ranges.measured, limit, WHO.id, ranges.barred))
    if fighters:
        play.ask_for_dice(play.state.side, "hit", [die_to_hit(play, team) for team in fighters])
    else:
        play.end_phase()


SKILL_TEST = Rule(
    "hit.skill",
    "book",
    mark("Conscripts hit on 5+, Trained teams on 4+ and Veterans on 3+."),
    name=mark("The score to hit"),
)


def die_to_hit(table: Table, team: Team) -> Due:
    if special := table.best(team, "hit_score", min):
        needs, rule = special
        return Due(team.id, needs, rule=rule.id)
    if team.is_bunker:
        return Due(team.id, bunkers.HIT_SCORE, rule=bunkers.FIGHT.id)
    skill = skill_of(table.state, team.platoon)
    return Due(team.id, SKILL[skill], rule=None if skill == table.state.platoon_of(team).skill else ratings.MIXED.id)


def _roll(play: Play, roll: Roll) -> None:
    assert play.state.decision
    due = play.state.decision.dice
    roll = spelt_out(play, WHO, roll, _differences(play))
    dealt = deal(due, roll)
    if not dealt.unnamed_fit:
        _refuse_the_count(play, due, len(roll.dice))
    dice = [(die, face) for die, face in zip(due, dealt.faces, strict=True) if face]
    dice += _dice_that_were_not_due(play, due, dealt)
    if missing := tuple(die.name for die, face in zip(due, dealt.faces, strict=True) if not face):
        play.breach(WHO, "did-not-roll", teams=missing)
    dice.sort(key=lambda pair: play.scenario.index[pair[0].name])
    thrown = read_dice(play, SKILL_TEST, dice, drawn=roll.drawn)
    again = _re_rolls(play, thrown)
    rolled_again = {die.name for die in again}
    settled = [one for one in thrown if one.die.name not in rolled_again]
    if not again or any(one.result == "pass" for one in settled):  # it is too early to say that there are no hits
        _score(play, settled)
    check_backfires(play, settled)
    if again:
        play.ask_for_dice(play.state.side, "second-hit", again)
    else:
        play.end_phase()


def _score(play: Play, thrown: Sequence[Thrown]) -> None:
    scorers = [hit.scorer for hit in play.state.hits] + [one.die.name for one in thrown if one.result == "pass"]
    play.emit(HitsScored(tuple(sorted(scorers, key=play.scenario.index.__getitem__)), SKILL_TEST.id))


def re_roll_of_a_miss(table: Table, team: Team) -> Rule | None:
    return next((special.rule for special in table.changing(team, "re_roll") if "hit" in special.effects.re_roll), None)


def _re_rolls(table: Table, thrown: Sequence[Thrown]) -> list[Due]:
    dice = []
    for one in thrown:
        if one.result == "fail" and (rule := re_roll_of_a_miss(table, table.state.team(one.die.name))):
            dice.append(Due(one.die.name, one.die.needs, rule=rule.id))
    return dice


def _roll_again(play: Play, roll: Roll) -> None:
    thrown = throw(play, WHO, roll, read_by=SKILL_TEST, differences=_differences(play))
    _score(play, thrown)
    check_backfires(play, thrown)
    play.end_phase()


_RE_ROLL_DIFFERS = mark("only one of {one} and {other} re-rolls a miss")


def _differences(table: Table) -> Differences:
    def of_the_die(place: int) -> dict[str, object]:
        assert table.state.decision
        team = table.state.team(table.state.decision.dice[place].name)
        (reach,) = hand_to_hand(table, [team])
        meets_armour = any(target.armour for target in table.state.named(reach))
        return {
            TARGETS_DIFFER: reach,
            HARM_DIFFERS: meets_armour and (tank_assault_of(table, team), usable_weapons(team)),
            _RE_ROLL_DIFFERS: re_roll_of_a_miss(table, team) is not None,
        }

    return of_the_die


def _refuse_the_count(play: Play, due: tuple[Due, ...], given: int) -> None:
    play.breach(WHO, "hit-dice", due=len(due), given=given, **_who_may_roll(play, due))
    if given > len(due):
        play.findings += [_finding(ban) for ban in ranges_to_hit(play).barred]
    raise NoClearEffect


def _dice_that_were_not_due(play: Play, due: tuple[Due, ...], dealt: Dealt) -> list[tuple[Due, Face]]:
    """Each is a breach, which a ruling can let stand if the team is at least on the right side."""
    if not dealt.spare:
        return []
    state = play.state
    barred = {ban.team: ban for ban in ranges_to_hit(play).barred}
    for name, _ in dealt.spare:
        if name in play.scenario.index:
            passengers.refuse_if_riding(play, name)
        if name in barred:
            play.findings.append(_finding(barred[name]))
        elif play.scenario.side_of.get(name) == state.side and state.team(name).living:
            play.breach(WHO, "may-not-roll", team=name, **_who_may_roll(play, due))
        else:
            play.refuse(WHO, "may-not-roll", team=name, **_who_may_roll(play, due))
    return [(die_to_hit(play, state.team(name)), face) for name, face in dealt.spare]


def _who_may_roll(table: Table, due: tuple[Due, ...]) -> dict[str, Fact]:
    limit = table.distance["hit"]
    others = {found.team: found.distance for found in ranges_to_hit(table).measured if not found.within(limit)}
    return {"teams": tuple(die.name for die in due), "others": others, "limit": limit}


def _finding(ban: Barred) -> Finding:
    return Finding(ban.rule, ban.reason, {"team": ban.team})


HIT_ROLL = DecisionPoint(_open, {Roll: _roll})
SECOND_HIT_ROLL = DecisionPoint(lambda play: None, {Roll: _roll_again})  # a correction changes no die that has missed
