"""Narrow a log down to what concerns one team."""

from msgspec.structs import replace

from afteraction.game.history import Moment
from afteraction.model import events as e
from afteraction.model.teams import Team

_ALWAYS = (e.Started, e.RoundBegan, e.AssaultWon, e.AssaultEnded, e.Undone, e.Redone, e.Switched)
_TEAM_FIELDS = (
    "team",
    "enemy",
    "other",
    "contacts",
    "assaulting",
    "non_assaulting",
    "defending",
    "ignored",
    "nearest",
    "caught",
    "unable",
    "shooters",
    "leaving",
    "holder",
)
_PLATOON_FIELDS = ("platoon", "passed", "failed", "counterattacking", "breaking_off")


def concerning(moment: Moment, team: Team) -> Moment | None:
    """The moment, less the dice and hits of other teams; None if it leaves the team alone."""
    event, name = moment.event, team.id
    match event:
        case e.DiceRolled():
            dice = [
                one for one in event.dice if name in (one.die.name, one.die.by) or team.platoon in dict(one.die.serves)
            ]
            return moment._replace(event=replace(event, dice=tuple(dice))) if dice else None
        case e.HitsAllocated():
            hits = tuple(hit for hit in event.hits if name in (hit.team, hit.other))
            return moment._replace(event=replace(event, hits=hits)) if hits else None
        case e.FireDeclared():
            shots = tuple(shot for shot in event.shots if shot.team == name)
            return moment._replace(event=replace(event, shots=shots)) if shots else None
        case e.FireOpened() | e.RangesMeasured() if any(ban.team == name for ban in event.barred):
            found = True
        case e.FireChecked():
            found = name in moment.state.assaulting
        case e.RangesMeasured():
            found = any(one.team == name and not one.within(event.limit) for one in event.ranges)
        case e.WeaponsChosen():
            found = any(hit.weapon and name in (hit.scorer, hit.target) for hit in moment.state.hits)
        case e.RulingMade() | e.BreachStood():
            found = any(_names(fact, name) for finding in event.findings for fact in finding.facts.values())
        case _:
            found = isinstance(event, _ALWAYS) or any(
                _names(getattr(event, field, None), name) for field in _TEAM_FIELDS
            )
            living = moment.state.team(name).living
            found = found or (
                living and any(_names(getattr(event, field, None), team.platoon) for field in _PLATOON_FIELDS)
            )
    return moment if found else None


def _names(value: object, name: str) -> bool:
    if isinstance(value, e.Range):
        return name in (value.team, value.other)
    return name in value if isinstance(value, tuple | dict) else value == name
