"""A log gets the same verdict on every version of Python, whichever characters that knows."""

import json
import sys
import unicodedata

import pytest

from afteraction import InputError, audit
from afteraction.model.characters import is_plain
from tests.log.forge import chained, entries
from tests.support import assault, finish, gun, rifles

NEWER = ["🩷", "\U0001fae9", "\U00011f04", "\U0003fffd"]
"""From Unicode 15 and 16, a letter from 15, and one that no version has."""


@pytest.mark.parametrize("char", NEWER)
def test_a_name_may_hold_a_character_that_this_python_may_not_know(char):
    game = assault([rifles(f"paras{char}")], [rifles("d1", 0, 3)])
    game.submit(game.pending.default, by=char, key=char)
    assert audit(finish(game).log_bytes()).clean


@pytest.mark.parametrize("char", NEWER)
def test_so_may_the_only_word_of_a_weapons_name_in_a_log(char):
    log = finish(assault([rifles("a1")], [gun("d1", 0, 3)], rules="v3-full")).log_bytes()
    text = json.dumps(entries(log), ensure_ascii=False)
    renamed = text.replace('"name": "gun"', f'"name": "{char}"').replace('"weapon": "gun"', f'"weapon": "{char}"')
    assert renamed != text
    assert audit(chained(json.loads(renamed))).clean


@pytest.mark.parametrize("char", ["\x1b", "\u202e", "\u00a0", "\u200b", "\u2028"])
def test_an_id_still_may_not_hide_anything(char):
    with pytest.raises(InputError, match="one word"):
        assault([rifles(f"a{char}1")], [rifles("d1", 0, 3)])


def test_whatever_this_python_would_have_let_into_a_released_log_is_still_let_in():
    assert is_plain("".join(char for char in map(chr, range(sys.maxunicode + 1)) if char.isprintable()))
    controls = [char for char in map(chr, range(0x3000)) if unicodedata.category(char) in ("Cc", "Zl", "Zp")]
    assert not any(map(is_plain, controls))
