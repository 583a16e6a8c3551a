"""A table with no positions is laid out in ranks, and whatever is made from it says so."""

import json
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from afteraction import Game, InputError, parse_scenario, scenario_text
from afteraction.geometry.measure import gap
from afteraction.scenario.load import resolve_scenario
from tests.support import platoon, rifles, run, table

INCH = 25_400


def row(name, count=None, kind="infantry", **more):
    return {"id": name, "kind": kind, "count": count} | more


def apart(scenario):
    attacker, defender = (
        [team.base for team in scenario.teams if scenario.side_of[team.id] == side] for side in scenario.sides
    )
    return min(gap(one, other) for one in attacker for other in defender)


def test_the_sides_face_each_other_in_the_files_order_and_all_can_charge():
    scenario = resolve_scenario(table([row("a", 4)], [row("d", 4)]))
    assert [team.base.x for team in scenario.teams] == [-84_000, -28_000, 28_000, 84_000] * 2
    assert [team.facing for team in scenario.teams] == [0] * 4 + [180_000] * 4
    game = Game.start(scenario)
    game.play("auto")
    assert len(game.pending.dice) == 4


@pytest.mark.parametrize(
    ("more", "micrometres"),
    [({}, 2 * INCH), ({"units": "cm"}, 50_000), ({"gap": 0}, 0), ({"gap": '4"/10cm'}, 4 * INCH)],
)
def test_the_front_ranks_stand_the_gap_apart(more, micrometres):
    assert apart(resolve_scenario(table([row("a", 2)], [row("t", kind="tank"), row("d")], **more))) == micrometres


def test_a_much_wider_side_forms_several_ranks():
    teams = resolve_scenario(table([row("a", 12)], [row("d")])).teams[:12]
    assert [team.base.y for team in teams] == [-16_000] * 4 + [-54_000] * 4 + [-92_000] * 4


def test_neither_friends_nor_the_dead_stand_in_the_attackers_way():
    data = table([row("lost", 4, status="destroyed"), row("a", 4)], [row("d")])
    data["platoons"].insert(0, platoon("reserve", data["platoons"][0]["side"], [row("r", 4)]))
    front = [team.id for team in resolve_scenario(data).teams if team.base.y == -16_000]
    assert front == ["a1", "a2", "a3", "a4"]


sizes = st.integers(5, 500)
odd_teams = st.lists(
    st.fixed_dictionaries(
        {"base": st.lists(sizes, min_size=2, max_size=2), "count": st.integers(1, 4)},
        optional={"facing": st.integers(0, 359), "status": st.just("wrecked")},
    ),
    min_size=1,
    max_size=5,
)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(odd_teams, odd_teams)
def test_no_mix_of_bases_overlaps_or_comes_nearer_than_the_gap(attackers, defenders):
    sides = [
        [row(f"{letter}{number}-", kind="tank") | team for number, team in enumerate(teams)]
        for letter, teams in (("a", attackers), ("d", defenders))
    ]
    scenario = resolve_scenario(table(*sides))
    assert all(gap(one.base, other.base) > 5_900 for one, other in combinations(scenario.teams, 2))
    assert apart(scenario) >= 2 * INCH


def test_a_passenger_rides_in_a_vehicle_that_was_laid_out():
    data = table([row("a")], [row("p", 2, carried_by="h2"), row("h", 2, "transport")], rules="v3-full")
    _, one, other, _, carrier = resolve_scenario(data).teams
    assert one.base.centre == other.base.centre == carrier.base.centre == (18_000, 2 * INCH + 30_000)


def test_a_gun_that_was_laid_out_has_no_arc_as_nobody_gave_its_facing():
    scenario = resolve_scenario(table([row("a")], [{"id": "g", "profile": "light-gun"}], rules="v3-full"))
    assert scenario.teams[1].weapons[0].arc == "all-round"
    assert parse_scenario(scenario_text(scenario)) == scenario


@pytest.mark.parametrize(
    ("defenders", "more", "told"),
    [
        ([rifles("d", 0, 3)], {}, "team a: `at` is missing, though d has one"),
        ([row("d", 2, step=[3, 0])], {}, "team d: `step` lays out a row from its `at`"),
        ([row("d")], {"gap": -1}, "gap: expected a number from 0"),
        ([row("d")], {"attacker": "nobody"}, "attacker: unknown platoon"),
        ([row("d"), row("p", carried_by="lorry")], {}, "team p, carried_by: unknown team 'lorry'"),
        ([row("p", carried_by="p")], {}, "team p, carried_by: the carriers form a circle"),
        ([row("x", None, "tank", carried_by="y"), row("y", None, "tank", carried_by="x")], {}, "circle .x in y in x"),
        ([row("d"), row("p", carried_by="d")], {}, "only a tank or a transport carries a team"),
        ([row("h", None, "tank"), rifles("p", carried_by="h")], {}, "team p: a passenger is wherever its vehicle is"),
    ],
)
def test_a_table_that_cannot_be_laid_out_is_refused_with_its_place(defenders, more, told):
    with pytest.raises(InputError, match=told):
        resolve_scenario(table([row("a")], defenders, rules="v3-full", **more))


def test_a_gap_beside_positions_is_refused_and_not_ignored():
    with pytest.raises(InputError, match="gap: it is for a table on which no team has an `at`"):
        resolve_scenario(table([rifles("a")], [rifles("d", 0, 3)], gap=3))


OUTPUTS = [
    "play SCENARIO",
    "play SCENARIO --json",
    "audit SCENARIO",
    "audit LOG",
    "audit LOG --json",
    "replay LOG",
    "replay LOG --json",
    "odds LOG --runs 2 --workers 1",
    "odds LOG --runs 2 --workers 1 --json",
    "render LOG -o OUT.svg",
    "render LOG -o OUT.html",
]


@pytest.mark.parametrize("command", OUTPUTS)
@pytest.mark.parametrize("measured", [False, True])
def test_an_output_says_that_positions_are_assumed_only_if_they_are(tmp_path, monkeypatch, command, measured):
    monkeypatch.chdir(tmp_path)
    data = table([rifles("a")], [rifles("d", 0, 3)]) if measured else table([row("a")], [row("d")])
    (tmp_path / "SCENARIO").write_text(json.dumps(data | {"record": {"moves": "auto"}}))
    assert run("play", "SCENARIO", "--log", "LOG").exit_code == 0
    result = run(*command.split())
    assert result.exit_code == 0
    written = "".join(path.read_text(encoding="utf-8") for path in tmp_path.glob("OUT.*"))
    notice = "positions are assumed" if "svg" in command else "Positions are assumed: none were given"
    assert (notice in (written or result.stdout)) is not measured
