"""The platoons that a question speaks of, with whatever goes without saying filled in."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from afteraction.model import questions as q
from afteraction.model.errors import InputError, unknown
from afteraction.model.language import printable, say
from afteraction.model.questions import MOST, Described
from afteraction.model.teams import SKILL
from afteraction.scenario import printed

_WORDS: dict[str, Iterable[str]] = {**printed.SCORES, "skill": SKILL}
_DEFAULTS_TO = {"assault": "skill", "counterattack": "motivation"}
_INFANTRY = Described(distance=0)
_TANK = Described("tank", top=1, side=1)  # its armour is never read


class Force(NamedTuple):
    """A platoon. `ratings` has only those that were given, and every one on which the answer depends."""

    name: str
    teams: tuple[Described, ...]
    ratings: Mapping[str, str | int] = {}
    special: tuple[str, ...] = ()
    pinned: bool = False
    lost_earlier: int = 0
    lost_now: int = 0


class Forces(NamedTuple):
    """Distances are given for the teams of one side, and run to the other."""

    attacker: Force
    defenders: tuple[Force, ...]
    attacker_is_measured: bool = False


def forces_of(question: q.Question, score: str | None) -> Forces:
    """`score` is the one that settles the question, if that is not plain Skill or Motivation."""
    enemy = Force("enemy", (Described(),))
    match question:
        case q.TerrorQuestion():
            ratings = _ratings(question.rating, "motivation", "rating")
            platoon = Force("teams", question.teams or (Described(),), ratings, question.special)
            return Forces(platoon, (Force("enemy", (question.enemy or _TANK,)),), attacker_is_measured=True)
        case q.FireQuestion():
            return _for_fire(question, score or "skill")
        case q.HitQuestion():
            ratings = _ratings(question.rating, score or "skill", "rating", question.assault)
            platoon = Force("teams", _measured(question.teams), ratings, question.special)
            return Forces(platoon, (Force("enemies", question.enemies or enemy.teams),), attacker_is_measured=True)
        case q.AllocateQuestion():
            return _for_allocating(question)
        case q.SaveQuestion():
            scorer = Described(question.scorer, name=say("The scorer"))
            target = replace(question.target, name=say("the target"), count=1, distance=0)
            return Forces(Force("scorer", (scorer,)), (Force("target", (target,)),))
        case q.WinQuestion():
            own = replace(question.enemy or Described(), name=say("The Assaulting team"), count=1)
            return Forces(Force("enemy", (own,)), (Force("teams", _measured(question.teams)),))
        case q.CaughtQuestion():
            return Forces(enemy, (Force("teams", _measured(question.teams)),))
        case q.MotivationQuestion():
            if len({platoon.name for platoon in question.platoons}) < len(question.platoons):
                raise InputError(say("two platoons have the same name"))
            tested = tuple(_tested(platoon, score or "motivation") for platoon in question.platoons)
            return Forces(Force("enemy", (_TANK,)) if question.tanks else enemy, tested)
        case q.MoraleQuestion():
            if not question.teams or question.destroyed is None:
                raise InputError(say("give the `teams` that the platoon has left, and the number `destroyed`"))
            lost_now = 0 if question.earlier else min(1, question.destroyed)
            ratings = _ratings(question.rating, "motivation", "rating")
            platoon = Force("teams", question.teams, ratings, question.special)
            return Forces(platoon._replace(lost_earlier=question.destroyed - lost_now, lost_now=lost_now), (enemy,))


def _ratings(text: str | None, needed: str, place: str, given: str | int | None = None) -> Mapping[str, str | int]:
    """Only one rating matters, so a bare score is that one. `given` is that one too, under its own name."""
    key = _DEFAULTS_TO.get(needed, needed)
    found: dict[str, str | int] = {}
    if text and re.fullmatch(r"[1-6] ?\+?", printed.plain(text)):
        found[needed] = printed.plain(text)
    elif text:
        try:
            found |= printed.rating_words(text)  # as words, since Green and Conscript share a score
        except InputError as error:
            raise error.at(place) from None
    if given is not None:
        if needed in found:
            raise InputError(say("`{key}` is given twice", key=needed)).at(place)
        found[needed] = given
    if not found.keys() & {needed, key}:
        words = ", ".join(_WORDS[key])
        raise InputError(say("the answer depends on the platoon's {key}: {words}", key=needed, words=words)).at(place)
    return found


def _measured(teams: Iterable[Described]) -> tuple[Described, ...]:
    for number, team in enumerate(teams, 1):
        if team.distance is None and not team.second_rank:
            raise InputError(say("give its distance from the enemy")).at(team.name or say("team {name}", name=number))
    return tuple(teams)


def _for_fire(question: q.FireQuestion, score: str) -> Forces:
    is_rated = question.shooters or question.rating or question.hit_on
    ratings = _ratings(question.rating, score, "rating", question.hit_on) if is_rated else {}
    own = _ratings(question.shooter_rating, "skill", "shooter_rating") if question.shooter_rating else {}
    for number, team in enumerate(question.targets, 1):
        if question.shooters and team.lacks_side_armour:
            raise InputError(say("give its Side armour")).at(team.name or say("team {name}", name=number))
    shooters = Force("shooters", question.shooters or (Described(),), own, pinned=question.pinned)
    return Forces(Force("targets", question.targets, ratings, question.special), (shooters,))


def _for_allocating(question: q.AllocateQuestion) -> Forces:
    first: dict[str, q.Scored] = {}
    teams: dict[str, Described] = {}
    for hit in question.hits:
        earlier = first.setdefault(hit.scorer, hit)
        if set(earlier.reach) != set(hit.reach) or earlier.kind != hit.kind:
            raise InputError(
                say(
                    "{scorer} is given twice, with different teams in reach; list them once",
                    scorer=printable(hit.scorer),
                )
            )
        teams |= {name: replace(question.teams.get(name, _INFANTRY), name=name, distance=0) for name in hit.reach}
    if len(teams) > MOST:
        raise InputError(say("{count} teams are in reach; the limit is {limit}", count=len(teams), limit=MOST))
    for name, team in question.teams.items():
        if name not in teams and name not in question.placed:
            raise unknown("team", name, teams).at(say("in reach of no hit"))
        if team.count > 1:
            raise InputError(say("each team needs a name of its own here")).at(name)
    scorers = tuple(Described(hit.kind, name=name, special=hit.special) for name, hit in first.items())
    return Forces(Force("scorers", scorers), (Force("teams", tuple(teams.values())),))


def _tested(platoon: q.Tested, score: str) -> Force:
    if platoon.nobody_to_fight and platoon.teams:
        raise InputError(say("give either its teams or `nobody_to_fight`")).at(platoon.name)
    teams = platoon.teams or (Described("transport" if platoon.nobody_to_fight else "infantry"),)
    if platoon.unarmoured_tank:
        teams = (*teams, Described("tank"))
    ratings = _ratings(platoon.motivation, score, platoon.name, platoon.counterattack)
    return Force(platoon.name, teams, ratings, platoon.special)
