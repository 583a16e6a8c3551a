"""The ways to place the hits, and the verdict on one of them, in words and as data."""

from collections import Counter

from afteraction.engine.rule import Rule
from afteraction.engine.rule_set import Ruled, RuleSet
from afteraction.engine.table import Table
from afteraction.model.events import Barred
from afteraction.model.finding import Finding
from afteraction.model.language import say
from afteraction.model.questions import (
    AllocateQuestion,
)
from afteraction.rules.shared.allocation import rearranged
from afteraction.rules.shared.questions.table import (
    attackers,
    once_each,
    reason_in_words,
)

LISTED = 30


class Placing:
    """`bans` says, by scorer, why it may not hit some of the teams that were named for it."""

    def __init__(
        self, rule_set: RuleSet, table: Table, question: AllocateQuestion, bans: dict[str, dict[str, Barred]]
    ) -> None:
        self._rule_set = rule_set
        self._units = table.scenario.units
        self._question = question
        self._bans = bans
        self.reach: list[list[str]] = []
        for hit in question.hits:
            self.reach.append([name for name in dict.fromkeys(hit.reach) if name not in bans[hit.scorer]])
        self._notes = []
        self._cited = []
        for scorer in attackers(table):
            for ban in bans[scorer.name].values():
                self._notes.append(reason_in_words(rule_set, table, scorer, ban.reason))
                self._cited.append(ban.rule)

    def could_not_have_scored(self) -> Ruled | None:
        idle = [hit for hit, teams in zip(self._question.hits, self.reach, strict=True) if not teams]
        if not idle:
            return None
        names = ", ".join(dict.fromkeys(hit.scorer for hit in idle))
        lines = [say("Not legal."), say("These could not have scored: {teams}.", teams=names), *once_each(self._notes)]
        breaks = list(dict.fromkeys(self._bans[hit.scorer][hit.reach[0]].rule for hit in idle))
        return Ruled(lines, self._cited, {"allocations": [], "more": False, "breaks": breaks}, legal=False)

    def misplaced(self, rule: Rule) -> list[Finding]:
        """Why the hits that were placed are not one each, on a team in its reach."""
        placed = self._question.placed
        if not placed:
            return []
        if len(placed) != len(self.reach):
            return [Finding(rule.id, "hit-count", {"due": len(self.reach), "given": len(placed)})]
        for hit, name, teams in zip(self._question.hits, rearranged(self.reach, placed), self.reach, strict=True):
            if name not in teams:
                ban = self._bans[hit.scorer].get(name)
                broken = ban.rule if ban else rule.id
                return [Finding(broken, "barred-target", {"team": name, "scorer": hit.scorer, "teams": tuple(teams)})]
        return []

    def answer(self, ways: list[tuple[str, ...]], broken: list[Finding], rules: list[str]) -> Ruled:
        lines = []
        if self._question.placed:
            lines.append(say("Not legal.") if broken else say("Legal."))
        for fault in broken:
            message = self._rule_set.message(fault, self._units)
            lines.append(f"  {message} [{self._rule_set.catalogue[fault.rule].citation()}]")
        lines += [*_listed(self._question, ways), *once_each(self._notes)]
        answer = {"allocations": ways[:LISTED], "more": len(ways) > LISTED, "breaks": [fault.rule for fault in broken]}
        return Ruled(lines, rules + self._cited, answer, legal=not broken)


def _listed(question: AllocateQuestion, ways: list[tuple[str, ...]]) -> list[str]:
    lines = [say("Legal ways to place the hits:")]
    for way in ways[:LISTED]:
        shares = ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in sorted(Counter(way).items()))
        pairs = " ".join(f"{hit.scorer}>{name}" for hit, name in zip(question.hits, way, strict=True))
        lines.append(f"  {shares}   ({pairs})")
    if len(ways) > LISTED:
        lines.append("  " + say("and more; these are the first {count}", count=LISTED))
    return lines
