"""Which characters are fit to show, and fit for a name.

The lists are written out, as Unicode 14 has them. Python's own tables grow from version to version, and a log must get
the same verdict on all of them.
"""

import re

_INVISIBLE = (
    r"\x00-\x1f\x7f-\x9f\xad\u0600-\u0605\u061c\u06dd\u070f\u0890-\u0891\u08e2\u180e\u200b-\u200f\u2028-\u202e"
    r"\u2060-\u2064\u2066-\u206f\ud800-\udfff\ufeff\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U00013438"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f"
)
"""Controls, formatting marks, line and paragraph separators, and halves of characters."""

_ODD_SPACES = r"\xa0\u1680\u2000-\u200a\u202f\u205f\u3000"

INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_UNFIT = re.compile(f"[{_INVISIBLE}{_ODD_SPACES}]")


def is_plain(text: str) -> bool:
    """It holds nothing invisible, and no space but the ordinary one."""
    return not _UNFIT.search(text)
