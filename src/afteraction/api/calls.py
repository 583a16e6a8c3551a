"""The calls by name, for a transport that has one game and passes JSON: one request in, one reply out."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from afteraction.api import army, army_units, ask, audit, editor, gestures, odds, picture, playing, review, rules
from afteraction.api.advice import AdviceReport, advice_report
from afteraction.api.dispute import Dispute, Handed, dispute
from afteraction.api.links import Shared, Sharing, share
from afteraction.api.messages import Order, Update, update
from afteraction.api.next_assault import NextAssault, NextQuery, next_assault
from afteraction.api.quick_odds import QuickOddsQuery, QuickOddsReport, quick_odds
from afteraction.api.rehearsal import Rehearsal, rehearse
from afteraction.game.game import Game
from afteraction.game.history import History
from afteraction.model.complaints import reworded
from afteraction.model.errors import InputError, quoted
from afteraction.model.language import say
from afteraction.model.limits import Name, Seq
from afteraction.model.questions import Question
from afteraction.scenario.text_files import refuse_utf16


class NoArguments(Struct, forbid_unknown_fields=True):
    pass


class Call(NamedTuple):
    takes: Any
    gives: Any
    answer: Callable[..., object]


def _state_at(history: History, seq: int) -> Update:
    return update(history, history.id, seq, seq)


ABOUT_A_GAME = {
    "state_at": Call(Seq, Update, lambda game, seq: _state_at(game.history, seq)),
    "overview": Call(NoArguments, review.Overview, lambda game, _: review.overview(game.history, game.history.id)),
    "why": Call(Seq, review.Explanation, lambda game, seq: review.why(game.history, seq)),
    "odds": Call(odds.OddsQuery, odds.OddsReport, lambda game, query: odds.odds(game.history, query)),
    "advise": Call(odds.OddsQuery, AdviceReport, lambda game, query: advice_report(game.history, query)),
    "audit": Call(audit.AuditQuery, audit.AuditReport, lambda game, query: audit.audit(game.log_bytes(), query)),
    "picture": Call(picture.PictureQuery, picture.Showing, lambda game, query: picture.picture(game.history, query)),
    "reach": Call(Name, gestures.Reachable, gestures.reach),
    "drop": Call(gestures.Drop, gestures.Meant, lambda game, drop: gestures.meant(game.history, drop)),
    "rehearse": Call(Order, Rehearsal, lambda game, order: rehearse(game.history, order)),
    "next_assault": Call(NextQuery, NextAssault, lambda game, query: next_assault(game.history, query)),
}
"""Each is given the game, and what it takes."""

ABOUT_NO_GAME = {
    "quick_odds": Call(QuickOddsQuery, QuickOddsReport, quick_odds),
    "scenario_odds": Call(odds.ScenarioOddsQuery, odds.OddsReport, odds.odds_of_a_scenario),
    "ask": Call(Question, ask.Reply, ask.ask),
    "questions": Call(NoArguments, list[ask.Askable], lambda _: ask.askable()),
    "rules": Call(rules.RulesQuery, dict[str, rules.RuleText], rules.rules),
    "profiles": Call(rules.ProfilesQuery, dict[str, dict[str, Any]], rules.profiles),
    "army": Call(army.ArmyQuery, army.ArmyList, army.army),
    "army_units": Call(army.ArmyFiles, army_units.ArmyUnits, army_units.army_units),
    "preview": Call(editor.Draft, editor.Preview, editor.preview),
    "convert": Call(editor.File, editor.Both, editor.convert),
    "terms": Call(NoArguments, editor.Terms, lambda _: editor.terms()),
    "example": Call(NoArguments, dict[str, Any], lambda _: editor.example()),
    "dispute": Call(Handed, Dispute, dispute),
    "share": Call(Sharing, Shared, share),
}

CALLS = ABOUT_A_GAME | ABOUT_NO_GAME


class Request(playing.Turn, kw_only=True):
    """A move, which with `try` is not stored."""

    trial: bool = msgspec.field(default=False, name="try")


AnyRequest = msgspec.defstruct(
    "Request",
    [(name, call.takes | None, None) for name, call in CALLS.items()],
    bases=(Request,),
    kw_only=True,
    namespace={"__doc__": "A move, which with `try` is not stored; or one call, by its name, with what it takes."},
)


def read_request(line: bytes) -> Request:
    """A bare string is a move, and an object with a `type` is a command."""
    refuse_utf16(line)
    try:
        given = msgspec.json.decode(line.decode("utf-8-sig"))
        if isinstance(given, str):
            given = {"move": given}
        elif isinstance(given, dict) and "type" in given:
            given = {"command": given}
        request = msgspec.convert(given, AnyRequest)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise InputError(say("cannot read the line: {error}", error=quoted(reworded(error), 200)[1:-1])) from None
    assert isinstance(request, Request)
    return request


def answer(game: Game, request: Request) -> object:
    names = [name for name in CALLS if getattr(request, name, None) is not None]
    if not names:
        move = playing.attempt if request.trial else playing.play
        return move(game, game.history.id, request)
    name = names[0]
    if len(names) > 1:
        raise InputError(
            say("a line holds one call; send `{name}` and `{other}` on a line each", name=name, other=names[1])
        )
    if request.command or request.move:
        raise InputError(say("`{name}` comes without a command", name=name))
    if name in ABOUT_NO_GAME:
        return ABOUT_NO_GAME[name].answer(getattr(request, name))
    return ABOUT_A_GAME[name].answer(game, getattr(request, name))
