"""Whether the assault is over."""

from afteraction.engine.play import Play
from afteraction.engine.rule import Rule
from afteraction.engine.table import Table
from afteraction.geometry.measure import gap
from afteraction.model.events import AssaultWon, Range, Responded, WinChecked
from afteraction.model.language import mark
from afteraction.model.teams import Team
from afteraction.rules.shared.ranges import closest_pair
from afteraction.rules.v4 import roles
from afteraction.rules.v4.contact import touched_by
from afteraction.rules.v4.possible_charges import charge_distance, ways_of

OVER = Rule(
    "v4.over",
    "secondary",
    mark(
        "The side whose round it is wins if none of its working teams in the assault is in contact with a working "
        "enemy of this assault, and none could get into contact with one by a further charge. The losers then break "
        "off, with no die and no choice."
    ),
    name=mark("Winning the assault"),
)


def chargers_and_enemies(table: Table) -> tuple[list[Team], list[Team]]:
    """The teams that could make a further charge, and those that it would have to reach."""
    working = [team for team in roles.own_teams(table.state) if team.working]
    enemies = [enemy for enemy in roles.enemy_teams(table.state) if enemy.working]
    return [team for team in working if not roles.why_it_never_charges(team)], enemies


def _still_fighting(table: Table) -> tuple[Team, Team] | None:
    """A second rank needs a first, so only the teams that touch or could touch are looked for."""
    state = table.state
    for team in roles.own_teams(state):
        for enemy in state.named(touched_by(table, team)) if team.working else ():
            if enemy.working:
                return team, enemy
    chargers, enemies = chargers_and_enemies(table)
    for team in chargers:
        for enemy in enemies:
            if ways_of(table, team).to_touch(enemy) is not None:
                return team, enemy
    return None


def measure_the_win(table: Table) -> WinChecked:
    """Its range is from the enemy that decides it, as the crow flies."""
    if pair := _still_fighting(table):
        team, enemy = pair
        found = Range(enemy.id, team.id, gap(team.base, enemy.base))
        return WinChecked(won=False, nearest=found, ignored=(), limit=charge_distance(table, team), rule=OVER.id)
    chargers, enemies = chargers_and_enemies(table)
    closest = closest_pair(enemies, chargers)
    limit = charge_distance(table, table.state.team(closest.other)) if closest else table.distance["charge"]
    return WinChecked(won=True, nearest=closest, ignored=(), limit=limit, rule=OVER.id)


def check_win(play: Play) -> None:
    checked = measure_the_win(play)
    play.emit(checked)
    if checked.won:
        play.emit(AssaultWon(play.state.side, OVER.id))
        if losers := roles.platoons_of(roles.enemy_teams(play.state)):
            play.emit(Responded((), losers, OVER.id))
    play.end_phase()
