"""A side that is named for a colour is drawn in it, and the two sides always differ in lightness."""

import re
from itertools import product

import pytest

from afteraction.drawing.colours import side_styles
from afteraction.drawing.svg import picture
from tests.support import ROOT, assault, rifles

STYLES = (ROOT / "src/afteraction/web/styles/table.css").read_text(encoding="utf-8")
COLOURS = ["Black", "Brown", "Red", "Purple", "Blue", "Green", "Grey", "Orange", "Pink", "Yellow", "White"]


@pytest.mark.parametrize(
    ("sides", "styles"),
    [
        (("US", "German"), ("side0", "side1")),
        (("Red", "Blue"), ("side0 dark-red", "side1 light-blue")),
        (("BLUE force", "the reds"), ("side1 light-blue", "side0 dark-red")),
        (("German", "Red Army"), ("side1", "side0 dark-red")),
        (("Белые", "Красная армия"), ("side1 light-white", "side0 dark-red")),
        (("Жёлтые", "Синий-2"), ("side1 light-yellow", "side0 dark-blue")),
        (("Fred", "Белоруссия"), ("side0", "side1")),
    ],
)
def test_a_whole_word_of_a_side_s_name_gives_its_colour(sides, styles):
    assert side_styles(sides) == styles


def luminance(style):
    colour = re.search(rf"\.{style.split()[1]} \.base[^}}]*fill: #(\w{{6}})", STYLES)[1]
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in bytes.fromhex(colour)]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_any_two_colours_contrast_without_their_hues():
    for sides in product(COLOURS, repeat=2):
        dark, light = sorted(map(luminance, side_styles(sides)))
        assert (light + 0.05) / (dark + 0.05) >= 2.8, sides


def test_a_picture_draws_red_in_red():
    drawn = picture(assault([rifles("a1")], [rifles("d1", 0, 3)]).history)
    assert re.findall(r'class="team (side\d \S+)', drawn) == ["side0 dark-red", "side1 light-blue"]
