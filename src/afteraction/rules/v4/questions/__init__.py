"""The 4th edition's answers to `ask`. They put words to what the rules beside them find, and hold no rule."""
