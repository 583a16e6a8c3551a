"""The verdict on a log or a typed record: its faults, incidents and close calls."""
