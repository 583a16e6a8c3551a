"""Roll to Hit."""

from typing import NamedTuple

from afteraction.engine.play import DecisionPoint, NoClearEffect, Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.measure import nearest_first
from afteraction.model.commands import Face, Roll
from afteraction.model.decision import Due
from afteraction.model.events import Barred, HitsScored, Range, RangesMeasured
from afteraction.model.finding import Fact, Finding
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import SKILL, Team
from afteraction.rules.shared.dice import Dealt, deal, read_dice
from afteraction.rules.shared.ranges import nearest, those_within
from afteraction.rules.v3.bogging import dice_before_fighting
from afteraction.rules.v3.special.improvised_tank_assault import check_backfires
from afteraction.rules.v3.targets import Bans

WHO = Rule(
    "hit.who",
    "book",
    mark('Each Assaulting team within 2"/5 cm of a Defending team rolls one die, unless it is a Transport.'),
)


class Ranges(NamedTuple):
    """Each team's range to the nearest that it may hit, and the teams that are close enough but may hit nobody."""

    measured: tuple[Range, ...]
    barred: tuple[Barred, ...]


def could_roll(state: State) -> list[Team]:
    return [team for team in state.assaulting_teams() if team.kind != "transport" and team.id not in state.held]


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


SKILL_TEST = Rule("hit.skill", "book", mark("Conscripts hit on 5+, Trained teams on 4+ and Veterans on 3+."))


def die_to_hit(table: Table, team: Team) -> Due:
    for special in table.changing(team, "hit_score"):
        if needs := special.effects.hit_score:
            return Due(team.id, needs, rule=special.rule.id)
    return Due(team.id, SKILL[table.state.platoon_of(team).skill])


def _roll(play: Play, roll: Roll) -> None:
    assert play.state.decision
    due = play.state.decision.dice
    dealt = deal(due, roll)
    if not dealt.unnamed_fit:
        _refuse_the_count(play, due, len(roll.dice))
    dice = [(die, face) for die, face in zip(due, dealt.faces, strict=True) if face]
    dice += _dice_that_were_not_due(play, due, dealt)
    if missing := tuple(die.name for die, face in zip(due, dealt.faces, strict=True) if not face):
        play.breach(WHO, "did-not-roll", teams=missing)
    dice.sort(key=lambda pair: play.scenario.index[pair[0].name])
    thrown = read_dice(play, SKILL_TEST, dice, drawn=roll.drawn)
    play.emit(HitsScored(tuple(one.die.name for one in thrown if one.result == "pass"), SKILL_TEST.id))
    check_backfires(play, thrown)
    play.end_phase()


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
