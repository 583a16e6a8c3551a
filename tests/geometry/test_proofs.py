"""Each short cut of a search by clusters, against a look at every leg that it passes over."""

from itertools import product

import pytest

from afteraction.geometry.base import place, strip
from afteraction.geometry.bays import Bays
from afteraction.geometry.cluster import Cluster
from afteraction.geometry.corners import Corners
from afteraction.geometry.crowd import Crowd
from afteraction.geometry.obstacle import Obstacle
from afteraction.geometry.sweep import Sweep
from tests.geometry.test_many_points import far_shore_case, puddle_case, random_case

NUDGES = list(product((-1, 1), repeat=2))


def parts(whole):
    yield whole
    for half in whole.halves:
        yield from parts(half)


def cuts_none(spot, ends, obstacles):
    """From the spot, or from a twin of it."""
    twins = [(spot[0] + dx, spot[1] + dy) for dx, dy in NUDGES]
    return not any(o.cut(twin, end, o.give) for twin, end, o in product(twins, ends.points, obstacles))


@pytest.mark.parametrize("seed", range(3))
def test_no_leg_cuts_what_a_sweep_or_a_bay_rules_out_and_a_bay_rules_out_more(seed):
    solids, goals, _ = far_shore_case(seed)
    bases = list(solids.by_base)
    bays = Bays(solids.mover, bases)
    hulls = list(parts(Crowd(solids.mover, bases, solids.obstacles).whole))
    by_bay_alone = 0
    for ends in list(parts(goals.cluster))[::3]:
        sweep = Sweep(solids.mover, (0, 0), ends)
        for hull in hulls:
            by_sweep, by_bay = not sweep.may_cut(hull), bays.keeps_to_one_side((0, 0), ends, hull)
            if by_sweep or by_bay:
                assert cuts_none((0, 0), ends, solids.obstacles[hull.first : hull.stop])
            by_bay_alone += by_bay and not by_sweep
    assert by_bay_alone


@pytest.mark.parametrize(("depth", "is_clear"), [(6, True), (7.5, False)])
def test_a_leg_is_not_proved_clear_if_that_of_its_twin_would_cut_too_deep(depth, is_clear):
    mover, edge = place((0, 0), (50_000, 32_000), 0), strip((-1_000, 0), (1_000, 0))
    obstacle = Obstacle.facing(mover.at((0, 90_000)), edge)
    hull = Crowd(mover, [edge], [obstacle]).whole
    spot, ends = (0, 16_000 - depth), Cluster.of([[(60_000, 16_000 - depth)]])
    assert cuts_none(spot, ends, [obstacle]) == is_clear
    assert Sweep(mover, spot, ends).may_cut(hull) != is_clear
    assert Bays(mover, [edge]).keeps_to_one_side(spot, ends, hull) == is_clear


@pytest.mark.parametrize(("made", "seed"), list(product([random_case, puddle_case], range(3))))
def test_corners_are_tangent_just_where_their_obstacles_say_so(made, seed):
    solids, _, _ = made(seed)
    corners = Corners(solids.mover, solids.obstacles)
    ruled_out = 0
    for spot, _, _ in corners.listed[::23]:
        tangent = [(number, at) in obstacle.tangents(*spot) for at, obstacle, number in corners.listed]
        assert [corner.is_tangent(spot) for corner in corners.listed] == tangent
        for cluster in parts(corners.whole):
            if corners.has_no_tangent((spot[0] + 1, spot[1] - 1), cluster):
                ruled_out += 1
                assert not any(tangent[cluster.first : cluster.stop])
    assert ruled_out
