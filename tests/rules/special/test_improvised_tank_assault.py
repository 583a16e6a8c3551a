import pytest

from afteraction.model.events import TeamDestroyed
from tests.rules.full.tables import ending, full
from tests.rules.rulings import events, status
from tests.support import rifles, tank, truck


def thrown(die, enemy, **options):
    attackers = [rifles("a1", special=["improvised-tank-assault"])]
    return full(attackers, [rifles("d1", 0, 3.2), enemy], f"roll {die}", start={"phase": "RollToHit"}, **options)


def test_a_1_beside_armour_destroys_the_team():
    game = thrown(1, tank("d2", 9))
    assert events(game, TeamDestroyed) == [TeamDestroyed("a1", "removed", "special.improvised-tank-assault")]
    assert status(thrown(1, tank("d2", 9), special_rules=False), "a1") == "active"


def test_a_platoon_that_blows_itself_up_has_not_won():
    assert ending(thrown(1, tank("d2", 9))) == ("win.check", None)


@pytest.mark.parametrize(
    ("die", "enemy"), [(2, tank("d2", 9)), ("miss", tank("d2", 9)), (1, tank("d2", 9.1)), (1, truck("d2", 9))]
)
def test_nothing_else_does(die, enemy):
    assert status(thrown(die, enemy), "a1") == "active"
