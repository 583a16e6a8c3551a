"""The settings that every stored struct shares."""

import msgspec


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Defaults are left off the wire, so a default is part of the log format and never changes.

    Frozen records form no cycles, so the garbage collector is spared them.
    """
