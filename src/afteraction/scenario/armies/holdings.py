"""What one entry has to arm its teams with: its own weapons and rules, and the options below it."""

from msgspec import Struct
from msgspec.structs import replace

from afteraction.model import limits
from afteraction.scenario.armies.entries import Card, Effort, Entry
from afteraction.scenario.armies.likeness import shared_words
from afteraction.scenario.armies.ratings import is_team
from afteraction.scenario.armies.rule_names import read_rules
from afteraction.scenario.armies.sizes import is_size
from afteraction.scenario.armies.weapons import Line, line_of


class Option(Struct):
    """An entry below the team's that holds weapons. In a roster it has been chosen, `number` times."""

    name: str
    number: int | None
    lines: list[Line]
    rules: list[str]


class Holding(Struct):
    lines: list[Line]
    rules: list[str]
    options: list[Option]
    missing: list[str]


def teams_in(entry: Entry) -> list[Card]:
    """A size choice that repeats a team of the entry above it adds none."""
    cards = [card for card in entry.cards if is_team(card)]
    if cards and is_size(entry.name) and (unit := unit_of(entry)) is not entry:
        cards = [card for card in cards if not any(_same(card, other) for other in unit.cards)]
    return cards


def _same(card: Card, other: Card) -> bool:
    return (card.name, card.type, card.values) == (other.name, other.type, other.values)


def unit_of(entry: Entry) -> Entry:
    """For a size choice or a group, the entry above it."""
    unit = entry
    for _ in range(limits.NESTING):  # links may make a circle
        if not unit.above or not (unit.is_group or is_size(unit.name)):
            break
        unit = unit.above
    return entry if unit.is_group else unit


def holding_of(entry: Entry, effort: Effort) -> Holding:
    holders = [entry, entry.target] if entry.target else [entry]
    holding = Holding([], [], _options(entry, effort), [])
    for holder in holders:
        effort.spend(len(holder.cards) + len(holder.rules))
        holding.lines += _lines(holder)
        holding.rules += holder.rules
        holding.missing += holder.missing
    if (unit := unit_of(entry)) is not entry:
        effort.spend(len(unit.cards) + len(unit.rules))
        holding.lines = holding.lines or _lines(unit)
        holding.rules += unit.rules
    weapons = len(holding.lines) + sum(len(option.lines) for option in holding.options)
    effort.spend(weapons * (len(holding.rules) + sum(len(option.rules) for option in holding.options)))
    for option in holding.options:
        if option.number and not option.lines:  # such as skirts, which the player has bought
            holding.rules += option.rules
    holding.options = [option for option in holding.options if option.lines]
    _limit(holding.lines, holding.rules)
    for option in holding.options:
        _limit(option.lines, option.rules + holding.rules)
    return holding


def _limit(lines: list[Line], rules: list[str]) -> None:
    """A linked rule such as `Panzerfaust - Limited 1` names its weapon."""
    for rule in {rule for rule in rules if "limited" in rule.casefold()}:
        limit = read_rules((rule,)).limited
        for line in lines:
            if line.weapon and not line.is_limited and shared_words(rule, line.name):
                line.rules = replace(line.rules, limited=limit)
                line.weapon = replace(line.weapon, limited=limit)


def _lines(entry: Entry) -> list[Line]:
    cards = {card.name: card for card in entry.cards if card.type == "Weapon"}
    return [line_of(card) for card in cards.values()]


def _options(entry: Entry, effort: Effort) -> list[Option]:
    """An entry with a team of its own keeps its weapons, and those below it, to itself."""
    options = []
    seen = {entry}
    waiting = _next_to(entry)
    while waiting:
        below = waiting.pop()
        effort.spend(1 + len(below.cards))
        if below in seen or (below.cards and teams_in(below)):
            continue
        seen.add(below)
        if below.cards or below.rules:
            options.append(Option(below.name, below.number, _lines(below), below.rules))
        waiting += _next_to(below)
    return options


def _next_to(entry: Entry) -> list[Entry]:
    return [*reversed(entry.below), *([entry.target] if entry.target else [])]
