"""`afteraction ask`."""

import re
import sys
from typing import Any, get_args

import click

from afteraction.api import ask as questions
from afteraction.cli.common import common_options, echo_json, json_option, reporting
from afteraction.model.errors import InputError, quoted, unknown
from afteraction.model.teams import Kind
from afteraction.scenario.typed_values import fold

_TEAM_WORDS = {fold(kind): ("kind", kind) for kind in get_args(Kind)} | {
    "bailed": ("status", "bailed"),
    "bogged": ("status", "bogged"),
    "unarmoured": ("top", None),
    "unarmored": ("top", None),
}


@click.group()
def ask() -> None:
    """Get a ruling in a minute, with a tape and no coordinates."""


def _answer(kind: str, facts: dict[str, Any], as_json: bool) -> None:
    given = {name: fact for name, fact in facts.items() if fact is not None}
    reply = questions.ask(questions.read_question(kind, given))
    if as_json:
        echo_json(reply)
    else:
        for line in reply.lines:
            click.echo(click.wrap_text(line, 100, subsequent_indent="  ") if line[:1] != " " else line)
    sys.exit(0 if reply.legal else 1)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _pair(text: str, example: str) -> tuple[str, str]:
    name, *rest = re.split("[=:>]", text, maxsplit=1)
    if not (name.strip() and rest and rest[0].strip()):
        raise InputError(f"cannot read {quoted(text)}; write it as {example}")
    return name.strip(), rest[0]


def _team(text: str) -> dict[str, Any]:
    team: dict[str, Any] = {}
    for word in filter(None, map(fold, text.split(","))):
        if plate := re.fullmatch(r"(top|side)[=:]?(\d{1,3})", word):
            team[plate[1]] = int(plate[2])
        elif word in _TEAM_WORDS:
            team.update([_TEAM_WORDS[word]])
        else:
            raise unknown("word", word, [*get_args(Kind), "bailed", "bogged", "unarmoured", "top=1", "side=3"])
    team.setdefault("kind", "tank" if team else "infantry")
    if "top" not in team and (team["kind"] == "tank" or "side" in team):
        raise InputError(f"{quoted(text)}: give its Top armour, as in tank,top=1, or say tank,unarmoured")
    return team


@ask.command()
@click.argument("hits", nargs=-1, required=True, metavar="SCORER=TEAM,TEAM...")
@click.option(
    "--team", "teams", multiple=True, metavar="NAME=WORDS", help="Any but working infantry: t1=tank,top=1,bailed."
)
@click.option("--placed", metavar="TEAM,TEAM...", help="Where the hits were put, to have that judged.")
@json_option
@common_options
def allocate(hits: tuple[str, ...], teams: tuple[str, ...], placed: str | None, as_json: bool) -> None:
    """Where may the hits go? Give each team that scored, and the enemies within 2" of it.

    \b
    afteraction ask allocate r1=g1,t1 r2=t1,h1 --team t1=tank,top=1 --team h1=transport
    """
    with reporting(as_json=as_json):
        pairs = [_pair(hit, "r1=g1,g2") for hit in hits]
        described = [_pair(team, "t1=tank,top=1") for team in teams]
        if len(dict(described)) < len(described):
            raise InputError("a team is described twice; give all its words in one --team")
        facts = {
            "hits": [{"scorer": scorer, "reach": _names(reach)} for scorer, reach in pairs],
            "teams": {name: _team(words) for name, words in described},
            "placed": _names(placed or ""),
        }
        _answer("allocate", facts, as_json)


@ask.command()
@click.argument("target", metavar="WORDS")
@click.option("--scorer", metavar="KIND", help="infantry (the default), gun, man-packed or tank.")
@click.option("--tank-assault", metavar="N", help="The scorer's; 2 unless stated.")
@click.option("--rof", metavar="N", help="A gun's ROF.")
@click.option("--anti-tank", metavar="N", help="A gun's Anti-tank.")
@click.option("--firepower", metavar="N", help="A gun's Firepower.")
@click.option("--mortar", is_flag=True, help="The scorer is a mortar.")
@click.option("--die", metavar="N", help="The save that was rolled.")
@click.option("--failed-firepower", metavar="none|bailed", help="As the option of that name.")
@json_option
@common_options
def save(target: str, as_json: bool, **facts: Any) -> None:
    """What does a hit do? Describe the team that was hit.

    \b
    afteraction ask save tank,top=1 --tank-assault 4 --die 3
    afteraction ask save tank,top=1,side=3 --scorer gun --rof 3 --anti-tank 9 --firepower 4
    """
    with reporting(as_json=as_json):
        if not facts["scorer"] and (facts["anti_tank"] or facts["mortar"]):
            facts["scorer"] = "gun"
        _answer("save", {"target": _team(target), **facts}, as_json)


@ask.command()
@click.argument("ratings", nargs=-1, required=True, metavar="[PLATOON=]RATING...")
@click.option("--hits", required=True, metavar="N", help="Scored this round, saved or not.")
@click.option("--tanks", is_flag=True, help="A Tank team is Assaulting.")
@click.option("--die", metavar="N", help="The die that was rolled.")
@click.option("--unarmoured-tank", multiple=True, metavar="PLATOON", help='It has one within 4" of the enemy.')
@click.option("--nobody-to-fight", multiple=True, metavar="PLATOON", help="It has only Transports and disabled teams.")
@json_option
@common_options
def motivation(
    ratings: tuple[str, ...], hits: str, tanks: bool, die: str | None, as_json: bool, **barred: tuple[str, ...]
) -> None:
    """Who may counterattack? Give each Defending platoon's Motivation.

    \b
    afteraction ask motivation rifles=confident guns=reluctant --hits 2 --die 4
    """
    with reporting(as_json=as_json):
        pairs = [
            _pair(text, "rifles=confident") if re.search("[=:]", text) else (text, text)
            for text in dict.fromkeys(ratings)
        ]
        for name in (name for names in barred.values() for name in names if name not in dict(pairs)):
            raise unknown("platoon", name, dict(pairs))
        platoons = [
            {"name": name, "motivation": rating, **{why: name in names for why, names in barred.items()}}
            for name, rating in pairs
        ]
        _answer("motivation", {"platoons": platoons, "hits": hits, "tanks": tanks, "die": die}, as_json)
