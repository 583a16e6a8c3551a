"""Good play: a second player, which tries to get the most value for its side. It sees the state, and no dice."""
