"""The settings that every stored struct shares."""

import msgspec


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Defaults are left off the wire, so a default is part of the log format and never changes."""
