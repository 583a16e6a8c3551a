"""The SVG file."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

from afteraction.drawing.svg import picture
from afteraction.game.history import replay
from tests.support import REPLAYS, assault, rifles, tank, truck


def drawn(history, seq=None):
    return ElementTree.fromstring(picture(history, seq))


def styled(tree, style):
    return [element for element in tree.iter() if style in element.get("class", "").split()]


def words(tree, style):
    return ["".join(element.itertext()) for element in styled(tree, style)]


def box(rect):
    return [float(rect.get(name)) for name in ("x", "y", "width", "height")]


@pytest.mark.parametrize("name", ["house", "overrun", "tank-hunters", "disputes/close-call", "disputes/cocked-die"])
def test_every_event_can_be_drawn_with_its_colours_written_in(name):
    history = replay(REPLAYS / f"{name}.jsonl")
    for seq in range(history.seq + 1):
        tree = drawn(history, seq)
        assert styled(tree, "team") and "var(" not in tree.find("{*}style").text


def test_the_picture_is_life_size_with_north_up():
    tree = drawn(assault([rifles("a1", facing=90)], [rifles("d1", 1, 3)]).history)
    assert tree.get("width") == tree.get("viewBox").split()[2] + "mm"
    assert tree.find("{*}svg").get("width") == f"{float(tree.find('{*}svg').get('viewBox').split()[2])}"
    a1, d1 = styled(tree, "team")
    assert d1.get("transform") == "translate(25.4 -76.2)"
    assert a1.find("{*}g").get("transform") == "rotate(90)"
    assert box(styled(a1, "base")[0]) == [-25, -16, 50, 32]
    assert [box(styled(tree, zone)[0])[2] for zone in ("zone2", "zone4")] == [50 + 4 * 25.4, 50 + 8 * 25.4]


def test_the_measurement_behind_an_event_is_drawn_at_its_true_length():
    tree = drawn(replay(REPLAYS / "house.jsonl"), 27)
    assert words(tree, "label") == ['0.74" ≤ 4"']
    x1, y1, x2, y2 = (float(styled(tree, "cord")[0].get(name)) for name in ("x1", "y1", "x2", "y2"))
    assert abs(complex(x2 - x1, y2 - y1)) == pytest.approx(0.74 * 25.4, abs=0.2)


def test_a_charge_shows_where_it_began_and_how_far_it_went():
    game = assault([rifles("a1")], [rifles("d1", 0, 3), rifles("d2", 3, 3)])
    game.play("charge a1 d1")
    tree = drawn(game.history, 5)
    assert len(styled(tree, "origin")) == 1 and words(tree, "label") == ['1.74"']


@pytest.mark.parametrize(("name", "seq"), [("house", 17), ("thirty-v-twenty", 37), ("thirty-v-twenty", 43)])
def test_labels_in_a_crowd_do_not_cover_each_other(name, seq):
    boxes = [box(pill[0]) for pill in styled(drawn(replay(REPLAYS / f"{name}.jsonl"), seq), "length")]
    assert len(boxes) >= 3
    for (ax, ay, aw, ah), (bx, by, bw, bh) in combinations(boxes, 2):
        assert ax + aw <= bx or bx + bw <= ax or ay + ah <= by or by + bh <= ay


def test_a_status_is_a_word_and_not_only_a_colour():
    others = [tank("t1", 4, 3, status="bailed"), tank("t2", 7, 3, status="wrecked")]
    tree = drawn(assault([rifles("a1")], [rifles("d1", 0, 3), *others]).history)
    assert words(tree, "status") == ["BAILED", "WRECK"]


@pytest.mark.parametrize(("name", "seq", "style"), [("banzai", 22, "hits"), ("tank-hunters", None, "status")])
def test_no_base_is_drawn_over_a_badge(name, seq, style):
    tree = drawn(replay(REPLAYS / f"{name}.jsonl"), seq)
    order = list(tree.iter())
    assert order.index(styled(tree, style)[0]) > order.index(styled(tree, "base")[-1])


def test_long_ids_stay_legible_and_distinct():
    lorries = [truck(f"a-very-long-name-for-lorry-{n}", 3 * n, 3) for n in (1, 2)]
    names = styled(drawn(assault([rifles("a1")], [rifles("d1", 0, 3), *lorries]).history), "name")
    assert len({name.text for name in names}) == 4
    assert min(float(name.get("font-size")) for name in names) >= 6


def test_markup_and_what_xml_cannot_hold_stay_text():
    tree = drawn(assault([rifles("<b")], [rifles("d&", 0, 3)], title="</text><script>\x1b[2J\uffff").history)
    assert words(tree, "title") == ["</text><script>\\x1b[2J\ufffd"]
    assert words(tree, "name") == ["<b", "d&"]
