"""Teams that ride in or on a vehicle."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.base import Base
from afteraction.geometry.planner import Planner
from afteraction.model.commands import Roll
from afteraction.model.decision import Due
from afteraction.model.events import TeamBrokeOff, TeamDestroyed, TeamPlaced
from afteraction.model.language import mark
from afteraction.model.state import State
from afteraction.model.teams import Team
from afteraction.rules.shared.dice import throw
from afteraction.rules.shared.movement import Surroundings

FIGHT = Rule(
    "passenger.fight",
    "secondary",
    mark(
        "From revision 2. A team that is carried by a vehicle moves with it, and neither rolls, shoots, takes hits "
        "nor holds ground."
    ),
    mark("That it still counts for its platoon's ratings, re-rolls and morale is a reading."),
    name=mark("Passengers in an assault"),
)


def refuse_if_riding(play: Play, name: str) -> None:
    team = play.state.team(name)
    if team.carried_by and team.living:
        play.refuse(FIGHT, "riding", team=name, vehicle=team.carried_by)


SAVE = Rule(
    "passenger.save",
    "unconfirmed",
    mark(
        "From revision 2. A passenger is Destroyed with its vehicle by a hit in the assault, by flame or by capture. "
        "If other Defensive Fire Destroys the vehicle, it saves on 5+, stands in the nearest free place, and takes "
        "no further part."
    ),
    mark("That it is lost if there is no free place within a move on foot is a reading."),
    name=mark("Saves for passengers"),
)
_SAVES_ON = 5


def lose_with(play: Play, vehicle: Team) -> None:
    for passenger in play.state.passengers_of(vehicle):
        play.emit(TeamDestroyed(passenger.id, "removed", SAVE.id))


def saves_due(state: State) -> list[Due]:
    """For the passengers of vehicles that have just been Destroyed."""
    return [Due(team.id, _SAVES_ON) for team in state.stranded()]


def roll_saves(play: Play, roll: Roll) -> None:
    for thrown in throw(play, SAVE, roll):
        team = play.state.team(thrown.die.name)
        place = nearest_free_place(play, team) if thrown.result == "pass" else None
        if place:
            play.emit(TeamPlaced(team.id, place, team.facing, SAVE.id))
            play.emit(TeamBrokeOff(team.id, SAVE.id))
        else:
            play.emit(TeamDestroyed(team.id, "removed", SAVE.id))


def nearest_free_place(table: Table, team: Team) -> Base | None:
    around = Surroundings.of(table.state, team)
    bases = [other.base for other in around.friends + around.foes]
    planner = Planner(team.base, table.distance["move_on_foot"], around.closed, bases + around.walls)
    if planner.is_free(team.base.centre):
        return team.base
    route = planner.route([side for obstacle in planner.occupied for side in obstacle.sides()])
    return team.base.at(route[-1]) if route else None
