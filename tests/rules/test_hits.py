"""Rolling to hit and placing the hits."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from afteraction import Game
from afteraction.model.events import DiceRolled
from afteraction.players.allocation import least_harmful
from afteraction.rules.shared.allocation import Standing, faults, legal_allocations, rearranged
from afteraction.scenario.load import resolve_scenario
from tests.rules.rulings import TOUCH, events, fight, in_both_units, on_turned_tables, rollers, status
from tests.support import breach, gun, rifles, table, tank, truck

ROLLING = {"phase": "RollToHit", "assaulting": ["att"]}


def hits(game):
    return [hit.scorer for hit in game.state.hits]


@on_turned_tables
@in_both_units
def test_a_team_rolls_at_exactly_two_inches_and_no_farther(angle, units, inch, mm):
    attackers = [rifles("a1", 0, -2 * inch - 32 * mm), rifles("a2", 2 * inch + 50.05 * mm)]
    assert rollers(fight(attackers, [rifles("d1")], angle=angle, units=units, start=ROLLING)) == ["a1"]


def test_guns_roll_but_transports_and_disabled_vehicles_do_not():
    attackers = [gun("a1", 0, -5), truck("a2", 5), tank("a3", -5, status="bailed")]
    assert rollers(fight(attackers, [rifles("d1")], start=ROLLING)) == ["a1"]


def test_a_wrong_number_of_dice_is_told_who_may_roll_and_how_far_off_the_rest_are():
    game = fight([rifles("a1", 0, -4), rifles("a2", 12)], [rifles("d1")], start=ROLLING)
    found = breach(game, "roll 4 4")
    assert (found.rule, found.facts["teams"], found.facts["others"]) == ("hit.who", ("a1",), {"a2": 70_000})
    assert breach(game, "roll a1=4 a2=4").rule == "hit.who"


@pytest.mark.parametrize(("skill", "needs"), [("conscript", 5), ("trained", 4), ("veteran", 3)])
def test_a_team_hits_on_its_platoons_skill(skill, needs):
    layout = table([rifles("a1", 0, -4), rifles("a2", 0, 4)], [rifles("d1")], units="cm", start=ROLLING)
    layout["platoons"][0]["skill"] = skill
    game = Game.start(resolve_scenario(layout))
    game.play(f"roll {needs - 1} {needs}")
    assert (hits(game), events(game, DiceRolled)[0].rule) == (["a2"], "hit.skill")


@pytest.mark.parametrize("roll", ["roll a2=6 a1=5", "roll hit hit"])
def test_hits_are_in_the_scenarios_order_however_the_dice_are_given(roll):
    assert hits(fight([rifles("a1", 0, -4), rifles("a2", 0, 4)], [rifles("d1")], roll, start=ROLLING)) == ["a1", "a2"]


def struck(attackers, defenders, **more):
    start = {"phase": "Allocate", "assaulting": ["att"], "hits": [team["id"] for team in attackers]}
    return fight(attackers, defenders, **{"start": start, **more})


def between(left, right, count=1):
    """Every hit can go on either of two teams."""
    return struck([rifles(f"a{n + 1}", 0, n * TOUCH) for n in range(count)], [left("d1", -6), right("d2", 6)])


def armour(top=1, **more):
    return lambda name, x: tank(name, x, top=top, **more)


@pytest.mark.parametrize("reach", ["scorer", "any"])
def test_a_hit_goes_within_two_inches_of_its_scorer_or_by_option_of_any_team_that_rolled(reach):
    defenders = [rifles("d1", 0, 4), rifles("d2", 20, 4), rifles("d3", 0, -8.21)]
    game = fight([rifles("a1"), rifles("a2", 20)], defenders, "roll 6 1", start=ROLLING, options={"hit_reach": reach})
    legal = {choice.targets[0].team for choice in game.pending.choices}
    assert legal == ({"d1"} if reach == "scorer" else {"d1", "d2"})
    assert breach(game, "allocate d3").rule == "allocate.reach"


@pytest.mark.parametrize("move", ["allocate d1 d2", "allocate a1"])
def test_each_hit_takes_one_enemy(move):
    assert breach(between(rifles, rifles), move).rule == "allocate.reach"


def test_no_team_takes_a_second_hit_while_another_in_reach_has_none():
    game = between(rifles, rifles, 2)
    assert breach(game, "allocate d1 d1").rule == "allocate.even"
    assert game.play("allocate d2 d1")


def test_a_hit_is_passed_along_a_chain_of_teams():
    attackers = [rifles("a1", -8), rifles("a2", 4), rifles("a3", 16)]
    game = struck(attackers, [rifles("d1", -2, 4), rifles("d2", 10, 4), rifles("d3", 22, 4)])
    assert breach(game, "allocate d1 d1 d2").rule == "allocate.even"
    assert breach(game, "allocate a1>d3 d2 d1").rule == "allocate.reach"
    game.play("allocate d3 d2 d1")
    assert [status(game, name) for name in ("d1", "d2", "d3")] == ["removed"] * 3


@pytest.mark.parametrize(
    ("spared", "first", "rule"),
    [
        (armour(status="bailed"), armour(), "allocate.working-first"),
        (armour(status="bogged"), rifles, "allocate.working-first"),
        (armour(status="bailed"), truck, "allocate.working-first"),
        (armour(0, status="bailed"), armour(2), "allocate.working-first"),
        (truck, rifles, "allocate.transport-last"),
        (lambda name, x: truck(name, x, status="bogged"), armour(status="bailed"), "allocate.transport-last"),
        (armour(2), armour(1), "allocate.weakest-armour"),
    ],
)
def test_one_team_must_take_a_hit_before_another_but_not_two(spared, first, rule):
    assert breach(between(spared, first), "allocate d1").rule == rule
    assert between(spared, first).play("allocate d2")
    assert breach(between(spared, first, 2), "allocate d2 d2").rule == "allocate.even"
    assert breach(between(spared, first, 3), "allocate d1 d1 d2").rule == rule


@pytest.mark.parametrize("target", ["d1", "d2"])
def test_the_owner_chooses_freely_between_a_tank_and_infantry(target):
    assert between(rifles, armour()).play(f"allocate {target}")


def test_by_default_a_tank_takes_the_hit_that_would_destroy_infantry():
    assert between(rifles, armour()).pending.default.targets[0].team == "d2"


def test_by_default_a_guns_hit_goes_on_the_thicker_side_armour():
    game = struck([gun("a1")], [tank("d1", -6, side=2), tank("d2", 6, side=8)])
    assert game.pending.default.targets[0].team == "d2"


def test_by_default_the_tank_hunters_hit_goes_on_infantry():
    game = struck([rifles("a1", tank_assault=6), rifles("a2", 0, TOUCH)], [tank("d1", -6), rifles("d2", 6)])
    assert [target.team for target in game.pending.default.targets] == ["d2", "d1"]


NAMES = "pqrs"
reaches = st.lists(st.lists(st.sampled_from(NAMES), min_size=1, unique=True), min_size=1, max_size=5)
standings = st.fixed_dictionaries(
    dict.fromkeys(NAMES, st.builds(Standing, st.booleans(), st.booleans(), st.sampled_from([None, 1, 2])))
)


def legal_by_trying_everything(reach, standing):
    shares = {tuple(sorted(allocation)) for allocation in product(*reach)}

    def must_pass(share, one, other):
        passed = list(share)
        passed[passed.index(one)] = other
        a, b, lead = standing[one], standing[other], share.count(one) - share.count(other)
        thicker = a[:2] == b[:2] and None not in (a.top, b.top) and a.top > b.top
        return tuple(sorted(passed)) in shares and (lead >= 2 or (lead == 1 and (a[:2] > b[:2] or thicker)))

    return {share for share in shares if not any(must_pass(share, a, b) for a in share for b in NAMES if a != b)}


@settings(max_examples=200)
@given(reaches, standings)
def test_allocations_are_judged_and_listed_as_trying_every_rearrangement_would(reach, standing):
    legal = legal_by_trying_everything(reach, standing)
    for allocation in product(*reach):
        assert (not faults(reach, allocation, standing)) == (tuple(sorted(allocation)) in legal)
    first = least_harmful(reach, standing, lambda hit, team: (hit + 2) * ord(team) % 5)
    listed = list(legal_allocations(reach, standing, first))
    assert {tuple(sorted(allocation)) for allocation in listed} == legal
    assert all(team in teams for allocation in listed for team, teams in zip(allocation, reach, strict=True))


@given(reaches, st.data())
def test_names_in_any_order_are_rearranged_into_reach(reach, data):
    names = data.draw(st.permutations([data.draw(st.sampled_from(teams)) for teams in reach]))
    allocation = rearranged(reach, names)
    assert Counter(allocation) == Counter(names)
    assert all(team in teams for team, teams in zip(allocation, reach, strict=True))
