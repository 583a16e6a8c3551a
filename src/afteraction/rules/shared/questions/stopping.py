"""Whether Defensive Fire stops a charge, from as many of the counts as are known."""

from collections.abc import Callable

from msgspec.structs import replace

from afteraction.engine.rule_set import Ruled
from afteraction.engine.table import Table
from afteraction.model.errors import InputError
from afteraction.model.events import FireChecked
from afteraction.model.language import say
from afteraction.model.questions import FireQuestion
from afteraction.model.state import Hit
from afteraction.model.teams import Weapon
from afteraction.rules.shared.questions.table import supposing

_FLAME_THROWER = Weapon("flame-thrower", rof=1, anti_tank=0, firepower=6, flame=True)
"""Stands for whichever one scored a hit that is reported as by flame. Its figures are never read."""


def _after_the_fire(table: Table, hits: int, lost: int, weapon: Weapon | None) -> Table:
    charging = table.state.assaulting
    teams = [replace(team, status=team.remains) if team.id in charging[:lost] else team for team in table.state.teams]
    scored = (Hit("", weapon=weapon),) * hits
    return supposing(table, teams=tuple(teams), charging=charging, hits=scored)


def add_stopping(table: Table, ruled: Ruled, question: FireQuestion, check: Callable[[Table], FireChecked]) -> Table:
    """A count that is not given could be anything, so the answer is firm only if both extremes agree.

    Returns the table after the least harm that the counts allow.
    """
    teams = len(table.state.assaulting)
    fewest_hits = question.hits
    if fewest_hits is None:
        fewest_hits = max(question.lost or 0, int(question.by_flame))
    _check_counts(table, question, fewest_hits)
    weapon = _FLAME_THROWER if question.by_flame else None
    least_harmed = _after_the_fire(table, fewest_hits, question.lost or 0, weapon)
    least = check(least_harmed)
    most_hits = max(teams, least.needed) if question.hits is None else question.hits
    most = check(_after_the_fire(table, most_hits, most_hits if question.lost is None else question.lost, weapon))
    stopped = least.stopped if least.stopped == most.stopped else None
    if least.armour:
        ruled.lines.append(say("Vehicles Bailed Out or Destroyed that stop the charge: {count}.", count=least.needed))
    else:
        ruled.lines.append(say("Hits that stop the charge, saved or not: {count}.", count=least.needed))
    if stopped is not None:
        ruled.lines.insert(0, say("The charge is stopped.") if stopped else say("The charge goes in."))
    elif question.hits is not None and not least.armour:
        ruled.lines.insert(0, say("The charge goes in, unless every Assaulting team is lost."))
    ruled.answer.update(to_stop=least.needed, armour=least.armour, stopped=stopped)
    return least_harmed


def _check_counts(table: Table, question: FireQuestion, hits: int) -> None:
    lost = question.lost or 0
    teams = len(table.state.assaulting)
    if lost > teams:
        raise InputError(
            say("lost: {lost} is more than the Assaulting teams, of which there are {teams}", lost=lost, teams=teams)
        )
    if lost > hits:
        raise InputError(say("lost: {lost} is more than the hits, of which there are {hits}", lost=lost, hits=hits))
    if question.by_flame and not hits:
        raise InputError(say("by_flame: there are no hits"))
