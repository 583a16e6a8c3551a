"""Advice in words: a row for each choice, and a sentence on why the best is best."""

from afteraction.analysis.advice import TEAM_BY_TEAM, Advice, Choice
from afteraction.model import commands as c
from afteraction.model.language import printable, say, say_count
from afteraction.model.state import State
from afteraction.players.good.value import TEAMS_TO_A_WIN
from afteraction.text.buttons import label
from afteraction.text.odds import Row, Section, compared, marked, percent, printable_section, who_plays


def _name(choice: Choice, state: State) -> str:
    """A move for each team is too long for a name, so it is called after the player who would make it."""
    assert state.decision
    kind = state.decision.kind
    if kind in TEAM_BY_TEAM and choice.moves != (c.Done(),):
        return say("Default play's moves") if choice.default else say("Good play's moves")
    return label(choice.moves[0], state.scenario, kind)


def advice_section(advice: Advice, state: State) -> Section:
    side = advice.side
    best = advice.choices[0]

    def row(choice: Choice) -> Row:
        name = _name(choice, state)
        is_named_default = name == say("Default play's moves")
        name = marked(name, default=choice.default and not is_named_default, level=choice.level and choice is not best)
        figures = compared(name, choice.outlook, side)
        details = [say("value {value}", value=f"{choice.outlook.value[side]:+.2f}"), figures.detail]
        if choice.same:
            others = len(choice.same)
            details.append(say_count("{count} other way is the same", "{count} other ways are the same", others))
        return figures._replace(detail="; ".join(details))

    note = [
        say_count(
            "Each choice had {count} run, on the same dice.",
            "Each choice had {count} runs, on the same dice.",
            best.outlook.runs,
        ),
        who_plays(best.outlook),
        say("Value is the chance to win less the chance to lose, with 0.1 for each team lost on either side."),
    ]
    heading = say("The choices, best first, with the chance that {side} wins", side=side)
    return printable_section(Section(heading, [row(choice) for choice in advice.choices], " ".join(note)))


def why_best(advice: Advice, state: State) -> str:
    """It names the part of the value in which the best gains most on the first choice that is clearly worse."""
    best, *others = advice.choices
    if not others:
        if state.decision and state.decision.dice:
            return say("There is nothing to choose here: the dice are due.")
        return say("There is nothing to choose here: the answers that were weighed come to the same.")
    worse = next((choice for choice in others if not choice.level), None)
    if worse is None:
        return say("These runs cannot tell the choices apart, so they are level.")
    side = advice.side
    enemy = state.scenario.opponent(side)
    ours = best.outlook
    theirs = worse.outlook

    def wins(who: str) -> str:
        facts = {"side": who, "chance": percent(ours.win[who]), "other": percent(theirs.win[who])}
        return say("{side} wins {chance} of the time, against {other}", **facts)

    def loses(who: str) -> str:
        facts = {"side": who, "lost": f"{ours.losses[who]:.2f}", "other": f"{theirs.losses[who]:.2f}"}
        return say("{side} loses {lost} teams on average, against {other}", **facts)

    gains = {
        wins(side): ours.win[side] - theirs.win[side],
        wins(enemy): theirs.win[enemy] - ours.win[enemy],
        loses(side): (theirs.losses[side] - ours.losses[side]) / TEAMS_TO_A_WIN,
        loses(enemy): (ours.losses[enemy] - theirs.losses[enemy]) / TEAMS_TO_A_WIN,
    }
    facts = {"best": _name(best, state), "worse": _name(worse, state), "reason": max(gains, key=gains.__getitem__)}
    return printable(say("“{best}” does better than “{worse}”, mainly because {reason}.", **facts))
