"""The 3rd edition's special rules."""
