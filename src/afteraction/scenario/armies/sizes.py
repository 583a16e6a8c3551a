"""Size choices, such as `2x StuG (7.5cm); 1x StuH (10.5cm)`."""

import re

_COUNT = re.compile(r"(?<![\w.])(\d{1,3}) ?[x×](?![a-z]{2})\s*", re.IGNORECASE)


def is_size(name: str) -> bool:
    return bool(_COUNT.match(name))


def parts_of(name: str) -> list[tuple[int, str]]:
    """Each count, with the name that follows it."""
    _, *pieces = _COUNT.split(name)
    names = [re.sub(r"(?:[\s,;&+]|\band|\bwith)+$", "", piece) for piece in pieces[1::2]]
    return list(zip(map(int, pieces[::2]), names, strict=True))
