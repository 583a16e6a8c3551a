"""The questions that a tape settles: who rolls to hit, whether the assault is won, and who is caught."""

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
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
from afteraction.rules.v3 import break_off, check_win, launch, passengers, roles, roll_to_hit
from afteraction.rules.v3.mobility import move_in_rough_ground, move_in_the_open
from afteraction.rules.v3.questions.common import rules_of_the_teams
from afteraction.rules.v3.reach import could_roll
from afteraction.rules.v3.special.improvised_tank_assault import IMPROVISED_TANK_ASSAULT, risks_a_backfire


def who_rolls(rule_set: RuleSet, table: Table, question: HitQuestion) -> Ruled:
    ranges = roll_to_hit.ranges_to_hit(table)
    rolling = {found.team for found in ranges.measured if found.within(table.distance["hit"])}
    barred = {ban.team: ban for ban in ranges.barred}
    lines = []
    rules = [roll_to_hit.WHO.id]
    needs: dict[str, int | None] = {}
    for team in attackers(table):
        needs[team.id] = None
        if team.id in rolling:
            die = roll_to_hit.die_to_hit(table, team)
            needs[team.id] = die.needs
            line = say("{team}: one die each, needing {needs}+.", team=team.name, needs=die.needs)
            rules.append(die.rule or roll_to_hit.SKILL_TEST.id)
            if re_roll := roll_to_hit.re_roll_of_a_miss(table, team):
                line += " " + say("A miss is rolled again.")
                rules.append(re_roll.id)
            if risks_a_backfire(table, team):
                line += " " + say("A 1 Destroys the team.")
                rules.append(IMPROVISED_TANK_ASSAULT.rule.id)
        elif team.id in barred:
            line = reason_in_words(rule_set, table, team, barred[team.id].reason)
            rules.append(barred[team.id].rule)
        else:
            line, rule = _why_no_die(rule_set, table, team)
            rules.append(rule)
        lines.append(f"  {line}")
    lines = [say("Dice to roll: {count}.", count=len(rolling)), *once_each(lines)]
    if not question.enemies:
        lines.append(say("The enemy is taken to be infantry."))
    if table.options.sight:
        lines.append(say("Every team is taken to have a line of sight, and not to be Bogged Down by the fighting."))
    return Ruled(lines, rules + rules_of_the_teams(table), {"to_hit": needs})


def _why_no_die(rule_set: RuleSet, table: Table, team: Team) -> tuple[str, str]:
    if not team.working:
        return reason_in_words(rule_set, table, team, "not-assaulting"), roles.WHO.id
    if launch.is_non_assaulting(table.state, team):
        return reason_in_words(rule_set, table, team, "kept-out"), launch.ABLE.id
    if team not in could_roll(table.state):
        return say("{team} is a Transport, and does not roll.", team=team.name), roll_to_hit.WHO.id
    line = say(
        "{team} is {distance} from the enemy, and must be within {limit} to roll.",
        team=team.name,
        distance=distance_in_words(table, team, defenders(table)),
        limit=show(table.distance["hit"], table.scenario.units),
    )
    return line, roll_to_hit.WHO.id


def whether_won(_: RuleSet, table: Table, __: WinQuestion) -> Ruled:
    checked = check_win.measure_the_win(table)
    limit = show(checked.limit, table.scenario.units)
    if checked.nearest and not checked.won:
        lines = [
            say(
                "The assault is not won: {team} is {distance} from an Assaulting team, which is within {limit}.",
                team=table.state.team(checked.nearest.team).name,
                distance=show(checked.nearest.distance, table.scenario.units),
                limit=limit,
            )
        ]
    else:
        lines = [
            say("The assault is won: no Defending team that counts is within {limit}.", limit=limit),
            say("The Defending platoons are Pinned Down."),
        ]
    ignored = mark("{team} does not count, but its platoon must break off.") if checked.won else _DOES_NOT_COUNT
    lines += ["  " + say(ignored, team=team.name) for team in table.state.named(checked.ignored)]
    answer = {"won": checked.won, "ignored": checked.ignored}
    return Ruled(once_each(lines), [checked.rule, *rules_of_the_teams(table)], answer)


_DOES_NOT_COUNT = mark("{team} does not count.")


def who_is_caught(_: RuleSet, table: Table, __: CaughtQuestion) -> Ruled:
    teams = defenders(table)
    leaving = supposing(table, breaking_off=(teams[0].platoon,))
    caught = [found.team for found in break_off.caught(leaving)]
    limit = show(table.options.break_off_clearance, table.scenario.units)
    lines = [say("Caught within {limit} of an Assaulting team: {count}.", limit=limit, count=len(caught))]
    rules = [break_off.CAPTURE.id]
    for team in teams:
        facts = {"team": team.name, "distance": distance_in_words(table, team, attackers(table))}
        if team.id not in caught:
            line = say("{team} gets away, at {distance}.", **facts)
        else:
            line = say("{team} is Destroyed, at {distance}.", **facts)
            if table.state.passengers_of(team):
                line += " " + say("If it is Destroyed, so are its passengers.")
                rules.append(passengers.SAVE.id)
        if team.working:
            line += " " + _its_move(table, team)
            rules.append(break_off.MOVE.id)
        lines.append(f"  {line}")
    lines.append(say("The platoon is Pinned Down."))
    return Ruled(once_each(lines), rules, {"caught": caught})


def _its_move(table: Table, team: Team) -> str:
    move = show(move_in_the_open(table, team), table.scenario.units)
    rough = show(move_in_rough_ground(table, team), table.scenario.units)
    if move == rough:
        return say("Its move is {move}.", move=move)
    return say("Its move is {move}, or {rough} in rough ground.", move=move, rough=rough)
