"""The sentences for each event, by topic. Each module's `TELLERS` has them by the type of the event."""
