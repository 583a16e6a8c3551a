"""The questions that a tape settles: who rolls to hit, whether the assault is over, and who is caught."""

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import WinChecked
from afteraction.model.language import mark, say
from afteraction.model.questions import CaughtQuestion, HitQuestion, WinQuestion
from afteraction.model.teams import Team
from afteraction.model.units import show
from afteraction.rules.shared.questions.table import (
    attackers,
    defenders,
    distance_in_words,
    once_each,
    reason_in_words,
    supposing,
)
from afteraction.rules.v4 import break_off, check_win, roles, roll_to_hit
from afteraction.rules.v4.contact import CONTACT, touched_by
from afteraction.rules.v4.possible_charges import charge_distance
from afteraction.rules.v4.ratings import assault_score
from afteraction.rules.v4.specials import CHARGE_FARTHER


def who_rolls(rule_set: RuleSet, table: Table, question: HitQuestion) -> Ruled:
    lines = []
    rules = [roll_to_hit.HIT.id, CONTACT.id]
    needs: dict[str, int | None] = {}
    for team in attackers(table):
        if ban := roll_to_hit.why_no_die(table, team):
            needs[team.id] = None
            lines.append("  " + reason_in_words(rule_set, table, team, ban.reason))
            rules.append(ban.rule)
        else:
            needs[team.id] = assault_score(table.state, team)
            lines.append("  " + say("{team}: one die each, needing {needs}+.", team=team.name, needs=needs[team.id]))
    lines = [say("Dice to roll: {count}.", count=sum(map(bool, needs.values()))), *once_each(lines)]
    if not question.enemies:
        lines.append(say("The enemy is taken to be infantry."))
    return Ruled(lines, rules, {"to_hit": needs})


def _checked_alone(table: Table, enemy: Team) -> WinChecked:
    """The distances say nothing of who stands in whose way, so each enemy is tried with the others off the table."""
    others = [team for team in defenders(table) if team != enemy]
    teams = tuple(replace(team, status="removed") if team in others else team for team in table.state.teams)
    return check_win.measure_the_win(supposing(table, phase="CheckWin", teams=teams))


def whether_over(rule_set: RuleSet, table: Table, _: WinQuestion) -> Ruled:
    own = attackers(table)[0]
    enemy = next((team for team in defenders(table) if not _checked_alone(table, team).won), None)
    rules = [check_win.OVER.id, *(special.rule.id for special in CHARGE_FARTHER if table.has(own, special))]
    if enemy is None:
        lines = [say("The assault is over: no working enemy is in contact or can be charged. The losers break off.")]
    elif enemy.id in touched_by(table, own):
        lines = [say("The assault is not over: {team} is in contact.", team=enemy.name)]
    else:
        lines = [
            say(
                "The assault is not over: {team} is {distance} away, within a charge of {limit}.",
                team=enemy.name,
                distance=distance_in_words(table, enemy, [own]),
                limit=show(charge_distance(table, own), table.scenario.units),
            )
        ]
    ignored = [team for team in table.state.defending_teams() if not team.working]
    lines += ["  " + say("{team} does not count.", team=team.name) for team in ignored]
    if fault := roles.why_it_never_charges(own):
        lines.append(reason_in_words(rule_set, table, own, fault.reason))
        rules.append(fault.rule)
    lines.append(say("Every team listed is taken to be in the assault, with an open way to it."))
    return Ruled(once_each(lines), rules, {"won": enemy is None, "ignored": tuple(team.id for team in ignored)})


def who_is_caught(_: RuleSet, table: Table, __: CaughtQuestion) -> Ruled:
    teams = defenders(table)
    platoon = teams[0].platoon
    leaving = supposing(table, breaking_off=(platoon,), assaulting=tuple(team.id for team in attackers(table)))
    caught = [found.team for found in break_off.caught(leaving.state)]
    limit = show(table.options.break_off_clearance, table.scenario.units)
    lines = [say("Caught within {limit} of an Assaulting team: {count}.", limit=limit, count=len(caught))]
    for team in teams:
        fate = _CAUGHT if team.id in caught else _AWAY
        line = say(fate, team=team.name, distance=distance_in_words(table, team, attackers(table)))
        if team.working:
            move = show(break_off.tactical_move(table, team), table.scenario.units)
            line += " " + say("Its move is {move}.", move=move)
        lines.append(f"  {line}")
    if not break_off.is_all_armour(table.state, platoon):
        lines.append(say("The platoon is Pinned Down."))
    return Ruled(once_each(lines), [break_off.BREAK_OFF.id], {"caught": caught})


_CAUGHT = mark("{team} is Destroyed, at {distance}.")
_AWAY = mark("{team} gets away, at {distance}.")
