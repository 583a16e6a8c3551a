import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon

from afteraction.geometry.base import place, strip
from afteraction.geometry.measure import far_apart, gap, inside, nearest_first, overlap, shortened, tape, within
from tests.geometry.oracle import SIZES, bases, depth, facings, shape
from tests.tables import turn_point

points = st.tuples(*[st.integers(-100_000, 100_000)] * 2)


@given(bases, bases)
def test_distances_and_overlaps_agree_with_shapely(one, other):
    assert gap(one, other) == gap(other, one) == pytest.approx(shape(one).distance(shape(other)), abs=1.001)
    assert overlap(one, other) == pytest.approx(depth(one, other), abs=1.001)


@given(bases, bases, st.integers(0, 100_000))
def test_the_quick_test_never_dismisses_a_base_in_range(one, other, limit):
    assert not (far_apart(one, other, limit) and within(gap(one, other), limit))


@given(st.sampled_from(SIZES), facings)
def test_a_base_turns_clockwise_from_the_y_axis(size, facing):
    front_left = turn_point((-size[0] / 2, size[1] / 2), facing / 1000)
    assert place((0, 0), size, facing).corners[0] == pytest.approx(front_left, abs=1.001)


@given(facings, points, st.integers(-49_000, 49_000))
def test_bases_exactly_two_inches_apart_are_within_two_inches_at_any_angle(facing, shift, aside):
    def pair(apart):
        centres = [turn_point(centre, facing / 1000, shift) for centre in ((0, 0), (aside, 32_000 + apart))]
        return [place((round(x), round(y)), (50_000, 32_000), facing) for x, y in centres]

    assert within(gap(*pair(50_800)), 50_800)
    assert not within(gap(*pair(50_812)), 50_800)


@given(bases, bases.map(lambda base: base.at((base.x + 250_000, base.y))))
def test_the_tape_runs_from_edge_to_edge_by_the_shortest_way(one, other):
    start, end = tape(one, other)
    assert shape(one).exterior.distance(Point(start)) < 12 > shape(other).exterior.distance(Point(end))
    assert math.dist(start, end) == pytest.approx(shape(one).distance(shape(other)), abs=15)


@given(bases, points, st.sampled_from([0, 6_000]))
def test_a_wall_is_measured_as_a_line_of_its_width(base, start, width):
    line = LineString([start, (150_000, 120_000)])
    wall = line.buffer(width / 2, cap_style="flat") if width else line
    assert gap(base, strip(start, (150_000, 120_000), width)) == pytest.approx(shape(base).distance(wall), abs=4)


@given(st.tuples(st.integers(-2, 12), st.integers(-2, 12)))
def test_a_point_is_inside_a_notched_polygon_when_shapely_says_so(point):
    corners = [(0, 0), (10, 0), (10, 10), (5, 3), (0, 10)]
    polygon = Polygon(corners)
    assert polygon.touches(Point(point)) or inside(point, corners) == polygon.contains(Point(point))


@given(st.lists(points, min_size=1, max_size=4, unique=True).filter(lambda route: route[0] != (0, 0)), st.integers(1))
def test_a_shortened_route_ends_that_far_along_the_whole(route, limit):
    limit %= 300_000
    end = (((0, 0), *shortened((0, 0), route, limit)))[-1]
    assert LineString([(0, 0), *route]).interpolate(limit).distance(Point(end)) < 10


def test_distances_that_differ_only_by_rounding_keep_their_order():
    assert [name for _, name in nearest_first([(1_003, "a"), (1_000, "b"), (900, "c")])] == ["c", "a", "b"]
