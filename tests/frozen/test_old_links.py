"""A link that has been sent to someone must go on opening."""

from pathlib import Path

import pytest

from afteraction.api.links import unpack

HERE = Path(__file__).parent


@pytest.mark.parametrize("link", sorted((HERE / "links").glob("*.txt")), ids=lambda path: path.stem)
def test_a_link_gives_back_its_file(link):
    file = (HERE / "format-1" / link.stem).read_bytes().replace(b"\r\n", b"\n")  # as git may check it out
    assert unpack(link.read_text().strip()) == file
