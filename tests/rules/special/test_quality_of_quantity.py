import pytest

from afteraction.model.events import FireChecked
from tests.rules.full.tables import armed, full
from tests.rules.rulings import events
from tests.support import gun, rifles

HORDE = {"special": ["quality-of-quantity"]}


def volley(hits, teams=15, more=(), saves=6, **options):
    attackers = [rifles("a", -37.5, count=teams, step=[5, 0]), *more]
    moves = f"fire; roll {'6 ' * hits}{'1 ' * (12 - hits)}; auto; roll {f'{saves} ' * hits}"
    defenders = [armed("d1", "hmg", 0, 4), armed("d2", "hmg", 6, 4)]
    return events(full(attackers, defenders, moves, start={"phase": "DefensiveFire"}, **options), FireChecked)[0]


@pytest.mark.parametrize("saves", [6, 1])
def test_it_takes_ten_hits_to_stop_fifteen_teams_however_many_fall(saves):
    assert [volley(hits, saves=saves, att=HORDE).stopped for hits in (9, 10)] == [False, True]
    assert volley(9, saves=saves, att=HORDE).rule == "special.quality-of-quantity"


def test_five_will_do_without_the_rule():
    assert volley(5).stopped
    assert volley(5, att=HORDE, special_rules=False).stopped


@pytest.mark.parametrize("fifteenth", [gun("x", 0, -9), rifles("x", 0, -9, status="destroyed")])
def test_only_living_infantry_makes_up_the_number(fifteenth):
    assert volley(5, 14, [fifteenth], att=HORDE).stopped
