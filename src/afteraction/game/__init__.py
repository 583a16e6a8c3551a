"""A game in progress, its history, its dice, forks of it, and watching it."""
