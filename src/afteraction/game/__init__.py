"""Game, history, dice and audit."""
