"""Odds, impact and luck, in words: rows to print, and figures to plot."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from afteraction.analysis.chances import Spread, mean
from afteraction.analysis.exact import RoundOdds
from afteraction.analysis.impact import Impact
from afteraction.analysis.luck import Luck
from afteraction.analysis.odds import Odds
from afteraction.analysis.outlook import Outlook
from afteraction.analysis.playout import Cause
from afteraction.analysis.simulate import widest_margin
from afteraction.model import commands as c
from afteraction.model.language import mark, printable, say, say_count
from afteraction.model.scenario import Scenario
from afteraction.model.state import State
from afteraction.text.buttons import label
from afteraction.text.moves import with_names
from afteraction.text.phrases import tests_counterattack

_BAR = 20
_LONGEST_FRACTION = 10**7  # to be read; data has them up to far more
_UNLIKELY = Fraction(1, 2_000)  # such counts are left out of a table
_CAUSES: dict[Cause, str] = {
    "fell-short": mark("fell short"),
    "tank-terror": mark("Tank Terror"),
    "stopped-by-fire": mark("stopped by fire"),
    "stalemate": mark("stalemate"),
}


class Row(NamedTuple):
    """`share` is the length of its bar, if it has one."""

    name: str
    figure: str
    share: float | None = None
    detail: str = ""


class Section(NamedTuple):
    heading: str
    rows: list[Row]
    note: str = ""


class BatchChances(Struct):
    """Each side's chance to win, with the same in words. `rest` words that of no winner, if there is any."""

    sides: list[tuple[float, str]]
    rest: str


class Chances(Struct):
    """`batches` is by the seq that ends each."""

    note: str
    batches: dict[int, BatchChances]


def percent(chance: float | Fraction) -> str:
    """Never 0% or 100% for what is not certain."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    if 0.9995 <= chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}"


def _exact(name: str, chance: Fraction) -> Row:
    return Row(name, percent(chance), float(chance), str(chance) if 1 < chance.denominator < _LONGEST_FRACTION else "")


def _spread(heading: str, spread: Spread) -> Section:
    rows = [_exact(str(count), chance) for count, chance in enumerate(spread) if chance >= _UNLIKELY]
    return Section(heading, [*rows, Row(say("on average"), f"{float(mean(spread)):.2f}")])


def _round(odds: RoundOdds, state: State) -> Iterator[Section]:
    if tests_counterattack(state.scenario):
        rolled = mark("a Counterattack test is rolled")
        passes = mark("if it tests to Counterattack, {platoon} passes")
    else:
        rolled = mark("a Motivation test is rolled")
        passes = mark("if it tests Motivation, {platoon} passes")
    facts = {"round": odds.round, "side": odds.side}
    if odds.hits and max(odds.hits) < 1:
        yield _spread(say("Round {round}, exactly: hits by {side}", **facts), odds.hits)
    if odds.losses and max(odds.losses) < 1:
        yield _spread(say("Round {round}, exactly: teams that {side} Destroys", **facts), odds.losses)
    rows = []
    if odds.win_now is not None:
        rows.append(_exact(say("{side} wins outright", **facts), odds.win_now))
    if odds.test is not None:
        rows.append(_exact(say(rolled), odds.test))
    for platoon, chance in odds.motivation.items():
        name = state.names.platoon(platoon)
        alone = say(passes, platoon=name)
        rows.append(_exact(alone if odds.test is None else say("if so, {platoon} passes", platoon=name), chance))
    if odds.test == 0 and odds.win_now in (0, 1):
        return  # nothing in this round is left to chance
    note = say("This round has too many possible throws to count them all.")
    if odds.win_now is not None:
        note = say("The exact figures take this round's choices as default play makes them.")
    yield Section(say("Round {round}, exactly: what follows", **facts), rows, note)


def _range(low: float, high: float, form: str) -> str:
    return f"{low:{form}} – {high:{form}}"


def who_plays(outlook: Outlook) -> str:
    sides = {player: side for side, player in outlook.play.items()}
    if len(sides) > 1:
        return say(
            "{good} follows good play, and {default} default play.", good=sides["good"], default=sides["default"]
        )
    return say("Both sides follow good play.") if "good" in sides else say("Both sides follow default play.")


def _no_winner(outlook: Outlook) -> str:
    causes = ", ".join(f"{say(_CAUSES[cause])} {percent(chance)}" for cause, chance in outlook.no_winner_by.items())
    return causes and f"{say('no winner')}: {causes}"


def so_far(outlooks: Sequence[Outlook]) -> str:
    """One short line, for figures that are still settling."""
    margin = f"{100 * widest_margin(outlooks):.1f}"
    if len(outlooks) > 1:
        return say("each chance is known to ±{points}", points=margin)
    wins = ", ".join(f"{side} {percent(win)}" for side, win in outlooks[0].win.items())
    return printable(f"{wins} ±{margin}")


def _whole(outlook: Outlook) -> Section:
    rows = [
        Row(say("{side} wins", side=side), percent(win), win, _range(*outlook.win_interval[side], ".1%"))
        for side, win in outlook.win.items()
    ]
    if len(outlook.no_winner_by) > 1:
        rows.append(Row(say("no winner"), percent(outlook.no_winner), outlook.no_winner))
    for cause, chance in outlook.no_winner_by.items():
        rows.append(Row(f"{say('no winner')}: {say(_CAUSES[cause])}", percent(chance), chance))
    rows += [
        Row(
            say("teams that {side} loses", side=side),
            f"{lost:.2f}",
            None,
            _range(*outlook.losses_interval[side], ".2f"),
        )
        for side, lost in outlook.losses.items()
    ]
    rows.append(Row(say("rounds"), f"{outlook.rounds:.2f}", None, _range(*outlook.rounds_interval, ".2f")))
    heading = say_count("The whole assault, from {count} run", "The whole assault, from {count} runs", outlook.runs)
    return Section(heading, rows, f"{who_plays(outlook)} {say('Ranges are 95% confidence intervals.')}")


def compared(name: str, outlook: Outlook, side: str) -> Row:
    low, high = outlook.win_interval[side]
    losses = ", ".join(f"{name} {lost:.2f}" for name, lost in outlook.losses.items())
    details = [say("{range}; losses: {losses}", range=_range(low, high, ".1%"), losses=losses), _no_winner(outlook)]
    return Row(name, percent(outlook.win[side]), outlook.win[side], "; ".join(filter(None, details)))


def marked(name: str, *, default: bool, level: bool) -> str:
    marks = []
    if default:
        marks.append(say("default"))
    if level:
        marks.append(say("level with the best"))
    return f"{name} ({', '.join(marks)})" if marks else name


def odds_sections(odds: Odds, state: State) -> list[Section]:
    sections = [_whole(odds.outlook)]
    if odds.choices and state.decision:
        side = state.decision.side
        rows = []
        for one in odds.choices:
            name = label(one.command, state.scenario, state.decision.kind)
            name = marked(name, default=one.default, level=one.level and one is not odds.choices[0])
            rows.append(compared(name, one.outlook, side))
        sections.append(Section(say("The choices, best first, with the chance that {side} wins", side=side), rows))
    if odds.round:
        sections += _round(odds.round, state)
    return list(map(printable_section, sections))


def plotted(chances: Mapping[int, Outlook]) -> Chances:
    def words(outlook: Outlook, side: str) -> str:
        low, high = outlook.win_interval[side]
        figure = f"{say('{side} wins', side=side)}: {percent(outlook.win[side])}"
        return printable(figure if low == high else f"{figure} ({_range(low, high, '.0%')})")

    def figures(outlook: Outlook) -> BatchChances:
        return BatchChances([(win, words(outlook, side)) for side, win in outlook.win.items()], _no_winner(outlook))

    first = next(iter(chances.values()))
    runs = say_count("Each figure is from {count} run.", "Each figure is from {count} runs.", first.runs)
    note = printable(f"{who_plays(first)} {runs}")
    return Chances(note, {seq: figures(outlook) for seq, outlook in chances.items()})


def impact_sections(impacts: Sequence[Impact], scenario: Scenario) -> list[Section]:
    sections = []
    for one in impacts:
        incident = one.incident
        side = scenario.sides[0]
        where = say("line {number}", number=incident.line) if incident.line else say("seq {seq}", seq=incident.seq)
        instead = incident.breaches[0].alternative
        rows = [compared(say("as played"), one.played, side)] if one.played else []
        legal = say("with the legal move") if instead and one.played else say("had play gone on")
        rows.append(compared(legal, one.legal, side))
        facts = {"where": where, "move": with_names(c.unwrapped(incident.command), scenario), "side": side}
        heading = say("Impact of {where} ({move}), by the chance that {side} wins", **facts)
        sections.append(Section(heading, rows, f"{_difference(one, side)} {who_plays(one.legal)}"))
    return list(map(printable_section, sections))


def _difference(impact: Impact, side: str) -> str:
    if not impact.played:
        return say("The move as played has no clear effect to compare.")
    if impact.fresh_dice:
        return say(
            "The legal roll is thrown afresh in each run, so the difference is the luck of these dice as well as the "
            "breach."
        )
    low, high = impact.played.win_interval[side]
    legal_low, legal_high = impact.legal.win_interval[side]
    if low <= legal_high and legal_low <= high:
        return say("The intervals overlap, so these runs show no clear change in who wins.")
    change = 100 * (impact.played.win[side] - impact.legal.win[side])
    return say(
        "It moved the chance that {side} wins by {change} percentage points.", side=side, change=f"{change:+.1f}"
    )


def luck_lines(found: dict[str, Luck]) -> Iterator[str]:
    yield f"{say('Luck')}:"
    for side, luck in found.items():
        if not luck.dice:
            yield "  " + printable(say("{side} rolled no dice.", side=side))
            continue
        facts = {"side": side, "made": luck.made, "expected": f"{float(luck.expected):.1f}"}
        rolled = say_count(
            "{side} rolled {count} die and made {made}, against {expected} expected.",
            "{side} rolled {count} dice and made {made}, against {expected} expected.",
            luck.dice,
            **facts,
        )
        badly = luck.made < luck.expected
        tail = luck.at_most if badly else luck.at_least
        chance = percent(tail) + (f" ({tail})" if 1 < tail.denominator < _LONGEST_FRACTION else "")
        odds = (
            say("Fair dice do this badly or worse {chance} of the time.", chance=chance)
            if badly
            else say("Fair dice do this well or better {chance} of the time.", chance=chance)
        )
        yield from ("  " + printable(rolled), f"    {odds} {_judgement(tail)}")


def _judgement(tail: Fraction) -> str:
    if tail >= Fraction(1, 40):
        return say("That is ordinary.")
    if tail >= Fraction(1, 10_000):
        return say("That is unusual, but a club will see it, and it is no evidence of loaded dice.")
    return say("That is very rare. One assault proves nothing, but the dice are worth a look.")


def printable_section(section: Section) -> Section:
    rows = [row._replace(name=printable(row.name), detail=printable(row.detail)) for row in section.rows]
    return Section(printable(section.heading), rows, printable(section.note))


def section_lines(sections: Sequence[Section]) -> Iterator[str]:
    for heading, rows, note in sections:
        yield from ("", f"{heading}:")
        width = max((len(row.name) for row in rows), default=0)
        for name, figure, share, detail in rows:
            bar = "" if share is None else ("█" * round(share * _BAR)).ljust(_BAR, "·")
            yield f"  {name:<{width}}  {figure:>6}  {bar:<{_BAR}}  {detail}".rstrip()
        if note:
            yield f"  {note}"
