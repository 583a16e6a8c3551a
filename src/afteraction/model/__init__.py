"""What a log is made of, and the state that it folds into. No rule lives here."""
