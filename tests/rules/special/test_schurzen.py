import pytest

from tests.rules.full.tables import asked, full
from tests.rules.rulings import status
from tests.support import gun, rifles, tank

SKIRTS = ["schurzen"]


def shot(moves, firepower=5, special=SKIRTS, **options):
    """A 6 makes the save level, and anything less fails it."""
    teams = [tank("a1", special=special)], [gun("d1", 0, 8, rof=1, firepower=firepower)]
    return full(*teams, f"fire; roll 6; auto; {moves}", start={"phase": "DefensiveFire"}, **options)


@pytest.mark.parametrize(("save", "firepower"), [(1, 5), (6, 6)])
def test_a_4_cancels_the_hit_of_a_weak_weapon(save, firepower):
    assert shot(f"roll {save}", firepower).pending.dice[0].rule == "special.schurzen"
    game = shot(f"roll {save}; roll 4", firepower)
    assert (status(game, "a1"), asked(game)) == ("active", "hit")
    assert asked(shot(f"roll {save}; roll 3", firepower)) == "firepower"


def test_there_is_no_such_die_against_better_firepower_or_without_the_rule():
    games = shot("roll 1", 4), shot("roll 1", special=[]), shot("roll 1", special_rules=False)
    assert list(map(asked, games)) == ["firepower"] * 3


def test_in_the_assault_itself_it_covers_the_side_and_not_the_top():
    def hit(attacker, moves):
        return full(
            [attacker], [tank("d1", 0, 6, special=SKIRTS)], f"roll 6; auto; {moves}", start={"phase": "RollToHit"}
        )

    assert asked(hit(gun("a1", firepower=5), "anti-tank a1; roll 1")) == "second-save"
    assert status(hit(rifles("a1", tank_assault=4), "roll 1"), "d1") == "wrecked"
