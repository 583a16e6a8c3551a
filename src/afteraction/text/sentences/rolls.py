"""Sentences for a roll of dice, whatever its purpose."""

from collections.abc import Iterable

from afteraction.game.history import DrawnDice
from afteraction.model import events as e
from afteraction.model.language import mark, say
from afteraction.model.state import State
from afteraction.text.phrases import dice_words
from afteraction.text.sentences.teller import Teller

_ROLLS = {
    "hit": mark("{side} rolls to hit: {dice}."),
    "second-hit": mark("{side} re-rolls to hit: {dice}."),
    "passenger": mark("{side} rolls saves for passengers: {dice}."),
    "cross": mark("{side} tests to Cross: {dice}."),
    "save-again": mark("{side} re-rolls the saves against flame: {dice}."),
    "remount": mark("{side} tests Remount for crews Bailed Out again: {dice}."),
    "save": mark("{side} rolls saves: {dice}."),
    "terror": mark("{side} tests for Tank Terror: {dice}."),
    "bog": mark("{side} tests for bogging: {dice}."),
    "fire": mark("{side} rolls Defensive Fire: {dice}."),
    "second-save": mark("{side} rolls a second save: {dice}."),
    "banzai": mark("{side} tests Motivation to charge again: {dice}."),
    "morale": mark("{side} tests morale: {dice}."),
    "firepower": mark("{side} tests Firepower: {dice}."),
    "crew": mark("{side} tests Motivation for crews Bailed Out again: {dice}."),
    "motivation": mark("{side} tests Motivation: {dice}."),
}


def typed_in(game: DrawnDice) -> str:
    if game == "sealed":
        return say("This roll was typed in, and not drawn under the seal.")
    return say("This roll was typed in, and not drawn from the seed.")


def _rolled(event: e.DiceRolled, state: State) -> Iterable[str]:
    yield say(_ROLLS[event.purpose], side=event.side, dice=dice_words(event, state.names))


TELLERS: dict[type, Teller] = {
    e.DiceRolled: _rolled,
}
