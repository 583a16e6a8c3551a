"""What can go wrong. Every message is fit to show to a player."""

import os
import re
from collections.abc import Iterable

from afteraction.model.language import printable


class AfteractionError(Exception):
    """The root of every error that the library raises on purpose."""

    named = False  # whether the message already names its file


class InputError(AfteractionError):
    """A scenario, move or file that cannot be used."""

    def at(self, place: str) -> "InputError":
        """The same error, with an outer place named first."""
        self.args = (f"{printable(place)}: {self}",)
        return self

    def in_file(self, path: str | os.PathLike[str]) -> "InputError":
        self.named = True
        return self.at(os.fspath(path))


class KeyReused(InputError):
    """A submission's key belongs to another command. The log ends at `seq`."""

    def __init__(self, used_at: int, seq: int) -> None:
        super().__init__(f"this key was used for another command, at seq {used_at}")
        self.seq = seq


class LogDamaged(AfteractionError):
    """A log that fails its checks. `seq` is the first entry that cannot be trusted."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(seq, cause)
        self.seq, self.cause = seq, cause

    def __str__(self) -> str:
        return f"seq {self.seq}: {self.cause}"


class StoreError(AfteractionError):
    """The log could not be opened or written."""

    named = True


class Stale(AfteractionError):
    """The command was meant for another point of the log, which ends at `seq`."""

    def __init__(self, seq: int) -> None:
        super().__init__(seq)
        self.seq = seq

    def __str__(self) -> str:
        return f"the log ends at seq {self.seq}, not where the request supposed"


def quoted(value: object, most: int = 40) -> str:
    text = printable(str(value))
    return f"'{text[:most]}...'" if len(text) > most else f"'{text}'"


def out_of_bounds(error: Exception) -> InputError | None:
    """msgspec's complaint about a length or a bound, for someone who typed the value and knows no JSON path."""
    found = re.fullmatch(r"Expected `(?:(str)` of length|int`) ([<>])= (\d+) - at `.*\.(\w+)`", str(error))
    if not found:
        return None
    is_text, sign, bound, field = found.groups()
    extent = f"at {'most' if sign == '<' else 'least'} {int(bound):,}"
    return InputError(f"{field}: expected {extent}{' character' + 's' * (bound != '1') if is_text else ''}")


def unknown(what: str, given: object, known: Iterable[str], guess: bool = True) -> InputError:
    from difflib import SequenceMatcher

    names, typed = {name.casefold(): name for name in known}, str(given)[:80].casefold()
    likeness = {name: SequenceMatcher(None, name, typed).ratio() for name in names}
    if guess and (best := max(likeness.values(), default=0)) >= 0.5:
        close = [names[name] for name in names if likeness[name] == best][:3]
        hint = f"did you mean {' or '.join(map(quoted, close))}?"
    else:
        hint = f"expected one of {', '.join(map(printable, list(names.values())[:20])) or 'none'}"
    return InputError(f"unknown {what} {quoted(given)}; {hint}")
