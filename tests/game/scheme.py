"""The dice scheme, written again from its specification and sharing no code with the engine."""

import hashlib


def by_the_book(seed, round_number, purpose, key, ordinal):
    fields = ["sha256-d6-1", *seed, round_number, purpose, key, ordinal]
    netstrings = "".join(f"{len(str(field).encode('utf-8'))}:{field}," for field in fields)
    usable = [byte for byte in hashlib.sha256(netstrings.encode("utf-8")).digest() if byte not in (252, 253, 254, 255)]
    return 1 + usable[0] % 6
