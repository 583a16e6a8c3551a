from tests.rules.full.tables import dice, full
from tests.support import rifles, tank, truck


def swordsman(*more, **options):
    attackers = [rifles("a1", special=["kendo"]), rifles("a2", -5)]
    return full(attackers, [rifles("d1", 0, 3.2), *more], start={"phase": "RollToHit"}, **options)


def test_the_team_hits_on_2():
    assert (dice(swordsman()), swordsman().pending.dice[0].rule) == ([("a1", 2), ("a2", 4)], "special.kendo")
    assert dice(swordsman(special_rules=False)) == [("a1", 4), ("a2", 4)]


def test_but_not_with_an_enemy_tank_within_two_inches():
    near = [tank("d2", 9), tank("d2", 9, status="bailed")]
    harmless = [tank("d2", 9.1), tank("d2", 9, status="wrecked"), truck("d2", 9)]
    assert [dice(swordsman(vehicle))[0][1] for vehicle in near + harmless] == [4, 4, 2, 2, 2]
