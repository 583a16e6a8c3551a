"""Where the hits may go."""

from collections import Counter
from itertools import islice

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import Barred
from afteraction.model.finding import Finding
from afteraction.model.language import say
from afteraction.model.questions import AllocateQuestion
from afteraction.model.teams import Team
from afteraction.rules.shared import allocation
from afteraction.rules.shared.allocation import Reach, Standing, faults, first_legal, legal_allocations, rearranged
from afteraction.rules.v3.allocate import REACH, standings
from afteraction.rules.v3.questions.common import attackers, defenders, reason_in_words, rules_of_the_teams, supposing
from afteraction.rules.v3.special.mounted_assault import is_armoured_tank
from afteraction.rules.v3.targets import Bans

LISTED = 30


def bans_on(table: Table, scorer: Team, close: tuple[str, ...]) -> dict[str, Barred]:
    """Why the scorer may not hit some of the teams that are close to it."""
    alone = supposing(table, assaulting=(scorer.id,), defending=close)
    bans = Bans(alone, [scorer])
    return {team.id: ban for team in alone.state.named(close) if (ban := bans.on(scorer, team))}


def where_hits_go(rule_set: RuleSet, table: Table, question: AllocateQuestion) -> Ruled:
    scorers = {team.name: team for team in attackers(table)}
    bans = {hit.scorer: bans_on(table, scorers[hit.scorer], hit.reach) for hit in question.hits}
    reach = []
    for hit in question.hits:
        reach.append([name for name in dict.fromkeys(hit.reach) if name not in bans[hit.scorer]])
    notes = []
    cited = []
    for scorer, barred in bans.items():
        for ban in barred.values():
            notes.append(reason_in_words(rule_set, table, scorers[scorer], ban.reason))
            cited.append(ban.rule)
    notes = list(dict.fromkeys(notes))
    if idle := [hit for hit, teams in zip(question.hits, reach, strict=True) if not teams]:
        names = ", ".join(dict.fromkeys(hit.scorer for hit in idle))
        lines = [say("Not legal."), say("These could not have scored: {teams}.", teams=names), *notes]
        breaks = list(dict.fromkeys(bans[hit.scorer][hit.reach[0]].rule for hit in idle))
        return Ruled(lines, cited, {"allocations": [], "more": False, "breaks": breaks}, legal=False)
    table = supposing(table, defending=tuple(team.id for team in defenders(table)))
    standing = standings(table.state)
    lines = []
    broken = _faults(question, reach, standing, bans) if question.placed else []
    if question.placed:
        lines.append(say("Not legal.") if broken else say("Legal."))
    for fault in broken:
        message = rule_set.message(fault, table.scenario.units)
        lines.append(f"  {message} [{rule_set.catalogue[fault.rule].citation()}]")
    ways = list(islice(legal_allocations(reach, standing, first_legal(reach, standing)), LISTED + 1))
    lines += [*_listed(question, ways), *notes, *_assumed(table, question)]
    rules = [REACH.id, allocation.EVEN.id, *_priorities(standing), *cited, *rules_of_the_teams(table)]
    answer = {"allocations": ways[:LISTED], "more": len(ways) > LISTED, "breaks": [fault.rule for fault in broken]}
    return Ruled(lines, rules, answer, legal=not broken)


def _faults(
    question: AllocateQuestion, reach: Reach, standing: dict[str, Standing], bans: dict[str, dict[str, Barred]]
) -> list[Finding]:
    if len(question.placed) != len(reach):
        return [Finding(REACH.id, "hit-count", {"due": len(reach), "given": len(question.placed)})]
    placed = rearranged(reach, question.placed)
    for hit, name, teams in zip(question.hits, placed, reach, strict=True):
        if name not in teams:
            ban = bans[hit.scorer].get(name)
            rule = ban.rule if ban else REACH.id
            return [Finding(rule, "barred-target", {"team": name, "scorer": hit.scorer, "teams": tuple(teams)})]
    return faults(reach, placed, standing)


def _listed(question: AllocateQuestion, ways: list[tuple[str, ...]]) -> list[str]:
    lines = [say("Legal ways to place the hits:")]
    for way in ways[:LISTED]:
        shares = ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in sorted(Counter(way).items()))
        pairs = " ".join(f"{hit.scorer}>{name}" for hit, name in zip(question.hits, way, strict=True))
        lines.append(f"  {shares}   ({pairs})")
    if len(ways) > LISTED:
        lines.append("  " + say("and more; these are the first {count}", count=LISTED))
    return lines


def _assumed(table: Table, question: AllocateQuestion) -> list[str]:
    teams = table.state.defending_teams()
    plain = [team.id for team in teams if team.id not in question.teams]
    if table.options.hit_tanks and any(team.is_bunker or is_armoured_tank(table.state, team) for team in teams):
        plain += dict.fromkeys(hit.scorer for hit in question.hits if not hit.kind)
    return [say("Taken to be working infantry: {teams}.", teams=", ".join(plain))] if plain else []


def _priorities(standing: dict[str, Standing]) -> list[str]:
    """Those that these teams give something to do."""
    rules = []
    if any(team.disabled for team in standing.values()):
        rules.append(allocation.WORKING_FIRST.id)
    if any(team.transport for team in standing.values()):
        rules.append(allocation.TRANSPORT_LAST.id)
    if len({team.top for team in standing.values() if team.top is not None}) > 1:
        rules.append(allocation.WEAKEST_ARMOUR.id)
    return rules
