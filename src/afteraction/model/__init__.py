"""Teams, terrain, options, state, commands, events and the rule catalogue."""
