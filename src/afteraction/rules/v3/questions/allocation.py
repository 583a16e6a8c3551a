"""Where the hits may go."""

from itertools import islice

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import Barred
from afteraction.model.language import say
from afteraction.model.questions import AllocateQuestion
from afteraction.model.teams import Team
from afteraction.rules.shared import allocation
from afteraction.rules.shared.allocation import Standing, faults, first_legal, legal_allocations, rearranged
from afteraction.rules.shared.questions.placing import LISTED, Placing
from afteraction.rules.shared.questions.table import attackers, defenders, supposing
from afteraction.rules.v3.allocate import REACH, standings
from afteraction.rules.v3.questions.common import rules_of_the_teams
from afteraction.rules.v3.special.mounted_assault import is_armoured_tank
from afteraction.rules.v3.targets import Bans


def bans_on(table: Table, scorer: Team, close: tuple[str, ...]) -> dict[str, Barred]:
    """Why the scorer may not hit some of the teams that are close to it."""
    alone = supposing(table, assaulting=(scorer.id,), defending=close)
    bans = Bans(alone, [scorer])
    return {team.id: ban for team in alone.state.named(close) if (ban := bans.on(scorer, team))}


def where_hits_go(rule_set: RuleSet, table: Table, question: AllocateQuestion) -> Ruled:
    scorers = {team.name: team for team in attackers(table)}
    bans = {hit.scorer: bans_on(table, scorers[hit.scorer], hit.reach) for hit in question.hits}
    placing = Placing(rule_set, table, question, bans)
    if refusal := placing.could_not_have_scored():
        return refusal
    reach = placing.reach
    table = supposing(table, defending=tuple(team.id for team in defenders(table)))
    standing = standings(table.state)
    ways = list(islice(legal_allocations(reach, standing, first_legal(reach, standing)), LISTED + 1))
    broken = placing.misplaced(REACH)
    if question.placed and not broken:
        broken = faults(reach, rearranged(reach, question.placed), standing)
    ruled = placing.answer(ways, broken, [REACH.id, allocation.EVEN.id, *_priorities(standing)])
    ruled.lines.extend(_assumed(table, question))
    ruled.rules.extend(rules_of_the_teams(table))
    return ruled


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
