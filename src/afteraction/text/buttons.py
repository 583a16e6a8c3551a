"""Commands as the labels of buttons."""

from afteraction.model import commands as c
from afteraction.model.decision import DecisionKind
from afteraction.model.language import mark, printable, say
from afteraction.model.units import Units
from afteraction.scenario.notation import notation, typed_place
from afteraction.text.phrases import counted, listed, weapon_name

_DECLINED: dict[DecisionKind, str] = {"fire": mark("Hold fire"), "sacrifice": mark("Sacrifice nobody")}


def label(command: c.Command, units: Units, kind: DecisionKind | None = None) -> str:
    """`kind` is the decision that it answers, which says what `done` declines."""
    if isinstance(command, c.Done) and kind in _DECLINED:
        return say(_DECLINED[kind])
    return printable(_label(command, units))


def _label(command: c.Command, units: Units) -> str:
    match command:
        case c.Charge(team, _, ()):
            return say("{team} stays", team=team)
        case c.Charge(team, enemy):
            return f"{team} → {enemy}"
        case c.Hold(team):
            return say("Hold {team}", team=team)
        case c.Done():
            return say("Done")
        case c.Roll(()):
            return say("Let the engine roll")
        case c.Allocate(targets):
            # In one order, so that two ways are easy to compare.
            hit = sorted((target.team for target in targets), key=lambda name: (len(name), name))
            return say("Hits on {teams}", teams=counted(hit))
        case c.AntiTank(teams):
            return say("Anti-tank: {teams}", teams=listed(teams))
        case c.Take(team, enemy):
            return say("{team} takes the place of {enemy}", team=team, enemy=enemy)
        case c.Counterattack(platoons):
            return say("Counterattack: {platoons}", platoons=listed(platoons))
        case c.BreakOff():
            return say("Break off")
        case c.Fire(shooters):
            return say(
                "Fire: {teams}",
                teams=listed(f"{one.team} ({weapon_name(one.weapon)})" if one.weapon else one.team for one in shooters),
            )
        case c.Sacrifice(team):
            return say("Sacrifice {team}", team=team)
        case c.Breakthrough():
            return say("Break through")
        case c.Move(team, route):
            return f"{team} → {typed_place(route[-1], units)}"
    return notation(command, units)
