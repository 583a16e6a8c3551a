"""A ruling from plain facts, with no coordinates. Every answer comes from the functions that the engine plays by."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Annotated, Any, Literal

from msgspec import Meta

from afteraction.model.errors import InputError, unknown
from afteraction.model.events import Effect
from afteraction.model.finding import Finding
from afteraction.model.language import mark, printable, say
from afteraction.model.limits import Name
from afteraction.model.options import FailedFirepower
from afteraction.model.record import Record
from afteraction.model.teams import MOTIVATION, Kind, Motivation, Rating, Score
from afteraction.players.allocation import first_legal
from afteraction.rules.registry import USUAL, rule_set_named
from afteraction.rules.shared.allocation import Standing, faults, legal_allocations, rearranged
from afteraction.rules.shared.armour import after_firepower, armour_save
from afteraction.rules.shared.dice import passes
from afteraction.rules.v3.anti_tank import may_use_anti_tank
from afteraction.rules.v3.motivation import die_is_due

MOST = 60
LISTED = 30

_RULE_SET = rule_set_named(USUAL)

_PRIORITIES = "allocate.working-first", "allocate.transport-last", "allocate.weakest-armour"
_EFFECTS = {"saved": mark("no effect"), "bailed": mark("Bailed Out"), "destroyed": mark("Destroyed")}


class Struck(Record, frozen=True):
    """A team that could be hit. `top` is null without armour."""

    kind: Kind = "infantry"
    status: Literal["active", "bogged", "bailed"] = "active"
    top: Rating | None = None
    side: Rating | None = None


class Scored(Record, frozen=True):
    scorer: Name
    reach: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST)]


class AllocateQuestion(Record, frozen=True, tag="allocate"):
    """A team that `teams` does not describe is working infantry. `placed` is an allocation to judge."""

    hits: Annotated[tuple[Scored, ...], Meta(min_length=1, max_length=MOST)]
    teams: dict[Name, Struck] = {}  # noqa: RUF012 - msgspec makes a new one for each struct
    placed: Annotated[tuple[Name, ...], Meta(max_length=MOST)] = ()


class SaveQuestion(Record, frozen=True, tag="save"):
    target: Struck
    scorer: Kind = "infantry"
    tank_assault: Rating = 2
    rof: Rating | None = None
    anti_tank: Rating | None = None
    firepower: Score | None = None
    mortar: bool = False
    die: Score | None = None
    failed_firepower: FailedFirepower = "none"


class Tested(Record, frozen=True):
    name: Name
    motivation: Motivation
    unarmoured_tank: bool = False
    nobody_to_fight: bool = False


class MotivationQuestion(Record, frozen=True, tag="motivation"):
    platoons: Annotated[tuple[Tested, ...], Meta(min_length=1, max_length=MOST)]
    hits: Annotated[int, Meta(ge=0, le=1_000)]
    tanks: bool = False
    die: Score | None = None


Question = AllocateQuestion | SaveQuestion | MotivationQuestion


class Reply(Record, frozen=True, omit_defaults=False):
    """`lines` are to be read aloud, and `answer` is the same as data. `legal` is false if what was proposed is not."""

    lines: tuple[str, ...]
    rules: dict[str, str]
    answer: dict[str, Any]
    legal: bool = True


def ask(question: Question) -> Reply:
    if isinstance(question, AllocateQuestion):
        return _allocate(question)
    return _save(question) if isinstance(question, SaveQuestion) else _motivation(question)


def _reply(lines: Iterable[str], rules: Iterable[str], answer: dict[str, Any], legal: bool = True) -> Reply:
    cited = [_RULE_SET.catalogue[rule] for rule in dict.fromkeys(rules)]
    texts = [f"{rule.citation()}: {rule.wording()}" for rule in cited]
    return Reply((*map(printable, lines), "", *texts), {rule.id: rule.basis for rule in cited}, answer, legal)


def _check(name: str, team: Struck) -> None:
    if team.kind not in ("tank", "transport") and (team.top is not None or team.status != "active"):
        raise InputError(f"{printable(name)}: only a tank or a transport has armour, or can be disabled")


def _allocate(question: AllocateQuestion) -> Reply:
    reach = [tuple(dict.fromkeys(hit.reach)) for hit in question.hits]
    teams = {name: question.teams.get(name, Struck()) for names in reach for name in names}
    first: dict[str, set[str]] = {}
    for hit in question.hits:
        if first.setdefault(hit.scorer, set(hit.reach)) != set(hit.reach):
            raise InputError(f"{printable(hit.scorer)} is given twice, with different teams in reach; list them once")
    if len(teams) > MOST:
        raise InputError(f"{len(teams)} teams are in reach; the limit is {MOST}")
    for name, team in question.teams.items():
        if name not in teams and name not in question.placed:
            raise unknown("team", name, teams).at("in reach of no hit")
        _check(name, team)
    standing = {name: Standing(t.status != "active", t.kind == "transport", t.top) for name, t in teams.items()}
    ways = list(islice(legal_allocations(reach, standing, first_legal(reach, standing)), LISTED + 1))
    lines, rules = [], ["allocate.reach", "allocate.even"]
    broken = _judge(question, reach, standing) if question.placed else []
    if question.placed:
        lines.append(say("Not legal.") if broken else say("Legal."))
        lines += [f"  {message} [{_RULE_SET.catalogue[rule].citation()}]" for rule, message in broken]
    lines.append(say("Legal ways to place the hits:"))
    for way in ways[:LISTED]:
        shares = ", ".join(name + (f" ×{count}" if count > 1 else "") for name, count in sorted(Counter(way).items()))
        pairs = " ".join(f"{hit.scorer}>{name}" for hit, name in zip(question.hits, way, strict=True))
        lines.append(f"  {shares}   ({pairs})")
    if len(ways) > LISTED:
        lines.append("  " + say("and more; these are the first {count}", count=LISTED))
    if plain := [name for name in teams if name not in question.teams]:
        lines.append(say("Taken to be working infantry: {teams}.", teams=", ".join(plain)))
    tops = {team.top for team in standing.values() if team.top is not None}
    relevant = any(s.disabled for s in standing.values()), any(s.transport for s in standing.values()), len(tops) > 1
    rules += [rule for rule, applies in zip(_PRIORITIES, relevant, strict=True) if applies]
    answer = {"allocations": ways[:LISTED], "more": len(ways) > LISTED, "breaks": [rule for rule, _ in broken]}
    return _reply(lines, rules, answer, not broken)


def _judge(
    question: AllocateQuestion, reach: list[tuple[str, ...]], standing: dict[str, Standing]
) -> list[tuple[str, str]]:
    found: list[Finding]
    if len(question.placed) != len(reach):
        found = [Finding("allocate.reach", "hit-count", {"due": len(reach), "given": len(question.placed)})]
    else:
        placed = rearranged(reach, question.placed)
        for hit, name in zip(question.hits, placed, strict=True):
            if name not in hit.reach:
                facts = {"team": name, "scorer": hit.scorer, "teams": ", ".join(hit.reach)}
                return [("allocate.reach", say("The hit by {scorer} cannot go on {team}, only on {teams}.", **facts))]
        found = faults(reach, placed, standing)
    return [(finding.rule, _RULE_SET.message(finding, "in")) for finding in found]


def _save(question: SaveQuestion) -> Reply:
    target = question.target
    _check(say("the target"), target)
    if target.top is None:
        return _reply(
            [say("The team is Destroyed. It has no save, and no die is rolled.")], ["save.none"], {"save": None}
        )
    top = {face: armour_save(face, target.top, question.tank_assault) for face in _faces(question)}
    facts = {"armour": target.top, "against": question.tank_assault}
    lines = [say("A die plus Top armour {armour}, against Tank Assault {against}:", **facts)]
    lines += _by_face({face: say(_EFFECTS[effect]) for face, effect in top.items()})
    rules, answer = ["save.top-armour"], dict[str, Any](top=top, side=None)
    effects = set(top.values())
    if question.scorer in ("gun", "man-packed") or question.anti_tank is not None:
        rules.append("save.anti-tank")
        if question.scorer == "gun" and question.rof is None and not question.mortar:
            raise InputError("give the gun's ROF, which decides whether it may use its Anti-tank")
        if may_use_anti_tank(question.scorer, question.rof or 0, mortar=question.mortar):
            answer["side"], more = _side_armour(question)
            effects |= {effect for pair in answer["side"].values() for effect in pair.values()}
            lines += more
            rules.append("save.firepower")
        else:
            lines.append(say("The scorer may not use its Anti-tank."))
    if "bailed" in effects and target.status == "bailed":
        lines.append(say("It is already Bailed Out, so that result costs a Motivation test; a failure Destroys it."))
        rules.append("save.bailed-again")
    return _reply(lines, rules, answer)


def _side_armour(question: SaveQuestion) -> tuple[dict[int, dict[str, Effect]], list[str]]:
    side, anti_tank = question.target.side, question.anti_tank
    if side is None or anti_tank is None or question.firepower is None:
        raise InputError("this gun may use its Anti-tank, so give that, its Firepower and the target's Side armour")
    results: dict[int, dict[str, Effect]] = {}
    words = {}
    for face in _faces(question):
        effect = armour_save(face, side, anti_tank)
        passed, failed = (after_firepower(effect, test, question.failed_firepower) for test in (True, False))
        results[face] = {"pass": passed, "fail": failed}
        facts = {"passed": say(_EFFECTS[passed]), "failed": say(_EFFECTS[failed]), "needs": question.firepower}
        words[face] = (
            facts["passed"] if passed == failed else say("{passed} on Firepower {needs}+, else {failed}", **facts)
        )
    heading = say(
        "Or, if its owner chooses, a die plus Side armour {armour}, against Anti-tank {against}:",
        armour=side,
        against=anti_tank,
    )
    return results, [heading, *_by_face({face: str(word) for face, word in words.items()})]


def _faces(question: SaveQuestion) -> Iterable[int]:
    return [question.die] if question.die else range(1, 7)


def _by_face(words: dict[int, str]) -> Iterator[str]:
    for word, run in groupby(words, words.__getitem__):
        first, *rest = run
        yield f"  {first}{f'-{rest[-1]}' if rest else ''}: {word}"


def _motivation(question: MotivationQuestion) -> Reply:
    if len({platoon.name for platoon in question.platoons}) < len(question.platoons):
        raise InputError("two platoons have the same name")
    due, die = die_is_due(question.hits, tanks_assaulting=question.tanks), question.die
    rules = ["motivation.test" if due else "motivation.no-hits"]
    if due:
        lines = [say("A test is due, and one die serves every Defending platoon.")]
    else:
        lines = [say("No hit was scored and no Tank team is Assaulting, so every platoon passes without a die.")]
        lines += [say("The die that was rolled does not count.")] if die else []
    may: dict[str, bool | None] = {}
    for platoon in question.platoons:
        needs = MOTIVATION[platoon.motivation]
        passed = True if not due else passes(die, needs) if die else None
        barred = platoon.unarmoured_tank or platoon.nobody_to_fight
        may[platoon.name] = False if barred else passed
        rules += ["motivation.must-break-off"] if barred else []
        template = {
            None: mark("{platoon} needs {needs}+ to counterattack, and may break off without rolling."),
            True: mark("{platoon} may counterattack or break off."),
            False: mark("{platoon} needed {needs}+, and must break off."),
        }[passed]
        barring = mark("{platoon} must break off, whatever the die.")
        lines.append("  " + say(barring if barred else template, platoon=platoon.name, needs=needs))
    return _reply(lines, rules, {"test": due, "may_counterattack": may}, due or not die)
