"""One rule, and what it rests on."""

from typing import Literal, NamedTuple

Basis = Literal["book", "secondary", "reading", "unconfirmed"]


class Rule(NamedTuple):
    """`caveat` names the parts that rest on less than `basis`."""

    id: str
    basis: Basis
    text: str
    caveat: str = ""
