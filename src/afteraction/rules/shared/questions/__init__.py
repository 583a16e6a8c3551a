"""The wording that the editions' answers to `ask` have in common."""
