from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from shapely import Point

from afteraction.geometry.across import faces_across, places_across
from afteraction.geometry.base import place, strip
from afteraction.geometry.escape import escape
from afteraction.geometry.measure import length
from afteraction.geometry.obstacle import Obstacle, part
from afteraction.geometry.planner import Planner, first_block
from tests.geometry.oracle import SIZES, keep_out, scattered, shape, shortest, swept
from tests.tables import seeds

ROUNDING = 20  # micrometres


def passes_clear(mover, route, solid, graze=ROUNDING):
    path = swept(mover, route)
    return not any(path.intersects(shape(base).buffer(-graze)) for base in solid)


@settings(max_examples=80)
@given(seeds)
def test_a_planned_route_is_legal_and_as_short_as_any(seed):
    mover, *solid = scattered(Random(seed), 130_000, 10)
    target = max(solid, key=lambda base: shape(base).distance(shape(mover)))
    route = Planner(mover, 2_000_000, solid).route(Obstacle.facing(mover, target).sides())
    best = shortest(mover, target, solid)
    assert (route is None) == (best is None)
    if route:
        assert passes_clear(mover, route, solid)
        assert shape(mover.at(route[-1])).distance(shape(target)) < ROUNDING
        assert length([mover.centre, *route]) == pytest.approx(best, abs=100)


@given(seeds)
def test_a_typed_route_is_blocked_when_its_sweep_meets_a_base(seed):
    rng = Random(seed)
    mover, *solid = scattered(rng, 150_000, 5)
    route = [(rng.randint(-90_000, 90_000), rng.randint(-90_000, 90_000)) for _ in range(2)]
    if first_block(mover, route, solid, 0):
        assert any(swept(mover, route).intersects(shape(base)) for base in solid)
    else:
        assert passes_clear(mover, route, solid)


@settings(max_examples=60)
@given(seeds)
def test_an_escape_is_legal_and_is_found_whenever_a_straight_one_exists(seed):
    rng, move, clearance = Random(seed), 120_000, 100_000
    mover, *others = scattered(rng, 110_000, 9)
    threats, solid, friends = others[:2], others[:4], others[4:]
    route = escape(mover, Planner(mover, move, solid, friends), move, threats, clearance)
    if route:
        end = shape(mover.at(route[-1]))
        assert length([mover.centre, *route]) <= move + 5
        assert passes_clear(mover, route, solid)
        assert all(end.distance(shape(threat)) > clearance for threat in threats)
        assert not any(end.intersects(shape(friend).buffer(-ROUNDING)) for friend in friends)
    elif any(shape(mover).distance(shape(threat)) <= clearance for threat in threats):
        ground = Point(mover.centre).buffer(move)
        for base, margin in [*product(threats, [clearance + 500]), *product(others, [ROUNDING])]:
            ground = ground.difference(keep_out(mover, base).buffer(margin))
        edges = [piece.exterior.coords for piece in getattr(ground, "geoms", [ground]) if not piece.is_empty]
        assert not any(passes_clear(mover, [spot], solid, graze=0) for edge in edges for spot in edge)


@given(seeds)
def test_every_place_planned_at_a_wall_faces_the_enemy_across_it(seed):
    rng = Random(seed)
    wall = strip((-200_000, rng.randint(-9_000, 9_000)), (rng.randint(0, 200_000), 0), rng.choice([0, 6_000]))
    mover = place((0, -90_000), rng.choice(SIZES), rng.randrange(360_000))
    enemy = place((0, rng.randint(50_000, 75_000)), rng.choice(SIZES), rng.randrange(360_000))
    for segment, share in product(places_across(mover, wall, enemy, 50_000), (0, 0.5, 1)):
        x, y = part(segment, share, share)[0]
        there = mover.at((round(x), round(y)))
        assert faces_across(there, wall, enemy, 500)
        assert shape(there).distance(shape(enemy)) <= 50_005


def test_skipping_hidden_edges_changes_no_escape_from_a_crowd(monkeypatch):
    chance, cases = Random(1), []
    for _ in range(25):
        mover = place((0, 0), (50_000, 32_000), chance.randrange(360_000))
        spots = chance.sample([(x * 62_000, y * 62_000) for x in range(-3, 4) for y in range(-3, 4) if x or y], 24)
        crowd = [place(spot, (50_000, 32_000), chance.randrange(360_000)) for spot in spots]
        threats = crowd[:5]
        cases.append((mover, Planner(mover, 152_400, threats, crowd[5:]), 152_400, threats, 101_600))
    monkeypatch.setattr("afteraction.geometry.escape._straight_back", lambda *_: ())
    routes = [escape(*case) for case in cases]
    monkeypatch.setattr("afteraction.geometry.escape._exposed", lambda edges, *_: edges)
    assert any(routes) and routes == [escape(*case) for case in cases]
