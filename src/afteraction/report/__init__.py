"""Everything that is made from events for people to read."""
