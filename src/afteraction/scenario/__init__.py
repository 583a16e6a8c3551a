"""The scenario file and the move notation, in and out."""
