"""The calls by name, for a transport that has one game and passes JSON: one request in, one reply out."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from afteraction.api import army, army_units, ask, audit, editor, gestures, odds, picture, playing, review, rules
from afteraction.api.advice import AdviceReport, advice_report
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
    answer: Callable[[Game, Any], object]


def _state_at(history: History, seq: int) -> Update:
    return update(history, history.id, seq, seq)


CALLS = {
    "state_at": Call(Seq, Update, lambda game, seq: _state_at(game.history, seq)),
    "overview": Call(NoArguments, review.Overview, lambda game, _: review.overview(game.history, game.history.id)),
    "why": Call(Seq, review.Explanation, lambda game, seq: review.why(game.history, seq)),
    "odds": Call(odds.OddsQuery, odds.OddsReport, lambda game, query: odds.odds(game.history, query)),
    "quick_odds": Call(QuickOddsQuery, QuickOddsReport, lambda _, query: quick_odds(query)),
    "advise": Call(odds.OddsQuery, AdviceReport, lambda game, query: advice_report(game.history, query)),
    "audit": Call(audit.AuditQuery, audit.AuditReport, lambda game, query: audit.audit(game.log_bytes(), query)),
    "ask": Call(Question, ask.Reply, lambda _, question: ask.ask(question)),
    "questions": Call(NoArguments, list[ask.Askable], lambda _game, _: ask.askable()),
    "rules": Call(rules.RulesQuery, dict[str, rules.RuleText], lambda _, query: rules.rules(query)),
    "profiles": Call(rules.ProfilesQuery, dict[str, dict[str, Any]], lambda _, query: rules.profiles(query)),
    "army": Call(army.ArmyQuery, army.ArmyList, lambda _, query: army.army(query)),
    "army_units": Call(army.ArmyFiles, army_units.ArmyUnits, lambda _, files: army_units.army_units(files)),
    "picture": Call(picture.PictureQuery, picture.Showing, lambda game, query: picture.picture(game.history, query)),
    "reach": Call(Name, gestures.Reachable, gestures.reach),
    "drop": Call(gestures.Drop, gestures.Meant, lambda game, drop: gestures.meant(game.history, drop)),
    "rehearse": Call(Order, Rehearsal, lambda game, order: rehearse(game.history, order)),
    "next_assault": Call(NextQuery, NextAssault, lambda game, query: next_assault(game.history, query)),
    "preview": Call(editor.Draft, editor.Preview, lambda _, draft: editor.preview(draft)),
    "convert": Call(editor.File, editor.Both, lambda _, file: editor.convert(file)),
    "terms": Call(NoArguments, editor.Terms, lambda _game, _: editor.terms()),
}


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
    return CALLS[name].answer(game, getattr(request, name))
