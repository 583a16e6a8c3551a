"""Good play on small tables, against an opponent who plays perfectly."""

import pytest

from afteraction.scenario.load import resolve_scenario
from tests.players.solver import Graph
from tests.support import gun, platoon, rifles, table, tank

TEAMS = {
    "rifle": lambda name: rifles(name),
    "pioneer": lambda name: rifles(name, tank_assault=4),
    "light": lambda name: tank(name, side=1, top=0),
    "tank": lambda name: tank(name),
    "heavy": lambda name: tank(name, top=2),
    "gun": lambda name: gun(name),
}
TABLES = [
    ("rifle pioneer", "veteran confident", "tank rifle", "trained confident"),
    ("heavy", "trained reluctant", "rifle rifle rifle", "veteran confident"),
    ("tank rifle", "trained fearless", "gun pioneer", "conscript fearless"),
    ("rifle rifle rifle", "veteran fearless", "rifle heavy", "conscript reluctant"),
    ("heavy heavy light", "trained reluctant", "rifle heavy tank", "veteran confident"),
    ("rifle pioneer rifle", "trained confident", "rifle gun rifle", "trained confident"),
]


def in_contact(attackers, their_rating, defenders, rating):
    """Two ranks of small bases, front to front."""

    def rank(letter, kinds, y):
        teams = [TEAMS[kind](f"{letter}{number}") for number, kind in enumerate(kinds.split())]
        middle = (len(teams) - 1) / 2
        return [team | {"base": [20, 20], "at": [2 * (number - middle), y]} for number, team in enumerate(teams)]

    platoons = [
        platoon("att", "Red", rank("a", attackers, 0), *their_rating.split()),
        platoon("def", "Blue", rank("d", defenders, 2), *rating.split()),
    ]
    return resolve_scenario(table([], [], units="cm") | {"platoons": platoons})


def test_the_solver_finds_the_known_value_of_a_duel():
    # Whoever strikes first wins two times in three, and the loser has lost a team.
    assert Graph(in_contact("rifle", "trained confident", "rifle", "trained confident")).value() == pytest.approx(
        1.1 / 3, abs=1e-4
    )


@pytest.mark.parametrize("sides", TABLES, ids=lambda sides: f"{sides[0]} v {sides[2]}")
def test_good_play_gives_away_under_two_hundredths_on_either_side(sides):
    graph = Graph(in_contact(*sides))
    exact = graph.value()
    assert exact - graph.value(player_has="Red") < 0.02
    assert graph.value(player_has="Blue") - exact < 0.02


def test_default_play_would_not_pass_that_test():
    graph = Graph(in_contact(*TABLES[1]), player="default")
    assert graph.value(player_has="Blue") - graph.value() > 0.5
