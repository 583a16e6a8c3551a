"""Where the hits of the assault may go."""

from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import Barred
from afteraction.model.language import say
from afteraction.model.questions import AllocateQuestion
from afteraction.model.teams import Team
from afteraction.rules.shared.allocation import Reach
from afteraction.rules.shared.questions.placing import LISTED, Placing
from afteraction.rules.shared.questions.table import attackers, defenders
from afteraction.rules.v4.allocate import PLACE
from afteraction.rules.v4.roll_to_hit import why_not_hit


def where_hits_go(rule_set: RuleSet, table: Table, question: AllocateQuestion) -> Ruled:
    scorers = {team.name: team for team in attackers(table)}
    bans = {hit.scorer: _bans_on(table, scorers[hit.scorer], hit.reach) for hit in question.hits}
    placing = Placing(rule_set, table, question, bans)
    if refusal := placing.could_not_have_scored():
        return refusal
    ruled = placing.answer(_ways(placing.reach), placing.misplaced(PLACE), [PLACE.id])
    if plain := [team.id for team in defenders(table) if team.id not in question.teams]:
        ruled.lines.append(say("Taken to be working infantry: {teams}.", teams=", ".join(plain)))
    return ruled


def _bans_on(table: Table, scorer: Team, contacts: tuple[str, ...]) -> dict[str, Barred]:
    return {enemy.id: ban for enemy in table.state.named(contacts) if (ban := why_not_hit(table, scorer, enemy))}


def _ways(reach: Reach) -> list[tuple[str, ...]]:
    """One for each different share of the hits, up to one more than is listed."""
    ways: list[tuple[str, ...]] = [()]
    for teams in reach:
        by_share: dict[tuple[str, ...], tuple[str, ...]] = {}
        for way in ways:
            for team in teams:
                by_share.setdefault(tuple(sorted((*way, team))), (*way, team))
        ways = list(by_share.values())[: LISTED + 1]
    return ways
